package assets

import (
	"bytes"
	"net/http"
	"strconv"
	"strings"
	"sync"

	"github.com/klauspost/compress/gzip"
)

// A Body is an answer that is ready to be sent.
type Body struct {
	Content []byte
	gzipped bool
}

// BodyFor returns a copy of content, compressed if r takes that and it helps.
func BodyFor(r *http.Request, content []byte) Body {
	if !takesGzip(r) {
		return Body{Content: bytes.Clone(content)}
	}
	return pack(quickly, content)
}

// Send ends an answer with b.
func (b Body) Send(w http.ResponseWriter, status int) {
	w.Header().Add("Vary", "Accept-Encoding")
	if b.gzipped {
		w.Header().Set("Content-Encoding", "gzip")
	}
	w.Header().Set("Content-Length", strconv.Itoa(len(b.Content)))
	w.WriteHeader(status)
	_, _ = w.Write(b.Content) // a phone that has gone cannot be told
}

// A gzip.Writer holds too much memory to make one for each page. Pages are packed at the
// quickest level, which costs a tenth more bytes, and assets once at the best.
var quickly, tightly = packersAt(gzip.BestSpeed), packersAt(gzip.BestCompression)

func packersAt(level int) *sync.Pool {
	return &sync.Pool{New: func() any {
		packer, _ := gzip.NewWriterLevel(nil, level) // both levels exist
		return packer
	}}
}

// pack uses gzip because browsers offer nothing better over plain HTTP.
func pack(packers *sync.Pool, content []byte) Body {
	packed := bytes.NewBuffer(make([]byte, 0, len(content)/3))
	packer := packers.Get().(*gzip.Writer)
	defer packers.Put(packer)
	packer.Reset(packed)
	_, _ = packer.Write(content) // a bytes.Buffer never fails
	_ = packer.Close()
	if packed.Len() >= len(content) {
		return Body{Content: bytes.Clone(content)}
	}
	return Body{packed.Bytes(), true}
}

func takesGzip(r *http.Request) bool {
	for offer := range strings.SplitSeq(r.Header.Get("Accept-Encoding"), ",") {
		coding, weight, weighted := strings.Cut(strings.ReplaceAll(offer, " ", ""), ";q=")
		if coding == "gzip" {
			q, _ := strconv.ParseFloat(weight, 64)
			return !weighted || q > 0
		}
	}
	return false
}
