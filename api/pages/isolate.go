package pages

import (
	"html/template"
	"regexp"
	"strings"
	"text/template/parse"

	"larpledger/projections/text"
)

// isolateAll ends every action that prints for people with the function isolated,
// so that no template has to remember which of its values someone typed.
func isolateAll(t *template.Template) *template.Template {
	for _, each := range t.Templates() {
		if each.Tree != nil {
			new(isolator).walk(each.Tree.Root)
		}
	}
	return t
}

func isolated(value any) any {
	switch value := value.(type) {
	case text.Text:
		return value.Isolated()
	case string:
		return text.Isolate(value)
	case *string:
		return text.Isolate(printed(value))
	}
	return value
}

// An isolator reads one template in the order that it is written.
type isolator struct {
	markup string // from the start of the last tag
}

func (i *isolator) walk(list *parse.ListNode) {
	if list == nil {
		return
	}
	for _, node := range list.Nodes {
		switch node := node.(type) {
		case *parse.TextNode:
			i.markup += string(node.Text)
			i.markup = i.markup[max(strings.LastIndexByte(i.markup, '<'), 0):]
		case *parse.ActionNode:
			if len(node.Pipe.Decl) == 0 && !forMachines(i.markup) && !isMarkup(node.Pipe) {
				call := &parse.CommandNode{NodeType: parse.NodeCommand, Args: []parse.Node{parse.NewIdentifier("isolated")}}
				node.Pipe.Cmds = append(node.Pipe.Cmds, call)
			}
		case *parse.IfNode:
			i.branch(&node.BranchNode)
		case *parse.WithNode:
			i.branch(&node.BranchNode)
		case *parse.RangeNode:
			i.branch(&node.BranchNode)
		}
	}
}

func (i *isolator) branch(node *parse.BranchNode) {
	before := i.markup
	i.walk(node.List)
	if node.ElseList != nil {
		i.markup = before
		i.walk(node.ElseList)
	}
}

// isMarkup reports whether a pipeline prints a partial, whose own actions are isolated already.
func isMarkup(pipe *parse.PipeNode) bool {
	function, ok := pipe.Cmds[len(pipe.Cmds)-1].Args[0].(*parse.IdentifierNode)
	return ok && (function.Ident == "reuse" || function.Ident == "kept")
}

var shownAttribute = regexp.MustCompile(`\s(title|placeholder|data-label|data-announce|data-confirm)="[^"]*$`)

// forMachines reports whether what follows markup is a link, or a value that a
// form sends back. Those must stay exactly as they are.
func forMachines(markup string) bool {
	if inTag := strings.HasPrefix(markup, "<") && !strings.Contains(markup, ">"); inTag {
		return !shownAttribute.MatchString(markup)
	}
	return strings.HasPrefix(markup, "<textarea")
}
