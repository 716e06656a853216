package browsertest

import (
	"context"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

// devtools is a [remote] that speaks Chromium's own protocol.
type devtools struct{ tab context.Context }

func try[T any](d devtools, action chromedp.Action[T]) (T, error) {
	ctx, cancel := context.WithTimeout(d.tab, patience)
	defer cancel()
	return chromedp.Run(ctx, action)
}

func asAction[P, R any](command cdp.Command[P, R], params P) chromedp.Action[R] {
	return func(ctx context.Context, target *chromedp.Target) (R, error) {
		return cdp.Call(ctx, target, command, params)
	}
}

func (d devtools) evaluate(expression string) (string, error) {
	return try(d, chromedp.Evaluate[string](expression))
}

func (d devtools) open(url string) error {
	_, err := try(d, asAction(page.Navigate, page.NavigateParams{URL: url}))
	return err
}

func (d devtools) reload() error {
	_, err := try(d, asAction(page.Reload, page.ReloadParams{}))
	return err
}

func (d devtools) insert(text string) error {
	_, err := try(d, asAction(input.InsertText, input.InsertTextParams{Text: text}))
	return err
}

func (d devtools) screenshot() ([]byte, error) { return try(d, chromedp.CaptureScreenshot()) }

// click says when it was made, as a touch screen does, so that a busy machine does not stretch a double tap.
func (d devtools) click(at point, made time.Time) error {
	for _, half := range []input.DispatchMouseEventType{input.DispatchMouseEventTypeMousePressed, input.DispatchMouseEventTypeMouseReleased} {
		event := input.DispatchMouseEventParams{Type: half, X: at.X, Y: at.Y, Button: input.MouseButtonLeft, ClickCount: 1, Timestamp: timestamp(made)}
		if _, err := try(d, asAction(input.DispatchMouseEvent, event)); err != nil {
			return err
		}
	}
	return nil
}

func timestamp(t time.Time) input.TimeSinceEpoch { return input.TimeSinceEpoch(t.UnixMicro()) / 1e6 }
