package load

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// The headers that need no naming, as columnKey spells them.
var (
	textHeaders = strings.Fields(`text texts body content contents document doc message sentence review comment tweet tokens
		本文 テキスト 文章 文書 文 内容 コメント レビュー 文本 正文 內容 句子 评论 評論`)
	labelHeaders = strings.Fields(`label labels class category target sentiment sense
		ラベル クラス カテゴリ カテゴリー 分類 标签 標籤 类别 類別 分类`)
	idHeaders = strings.Fields(`id docid documentid no # 番号 编号 編號`)
)

// columnKey is the same for headers that differ in case, width, spaces or the marks that stand for spaces.
func columnKey(header string) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune(" _-.:*\ufeff\u200b", r) {
			return -1
		}
		return r
	}, fold(header))
}

// A layout gives the columns their roles. label and id are -1 if no column has the role.
type layout struct {
	text      []int
	label, id int
}

// roles counts the roles, text and label, that a row would fill if it were the header.
func (r *reader) roles(cells []cell) int {
	var text, label int
	for _, c := range cells {
		if len(c.text) > 200 {
			continue
		}
		key := columnKey(c.text)
		named := func(name string) bool { return key != "" && !isNumber(name) && columnKey(name) == key }
		if slices.ContainsFunc(r.Text, named) || slices.Contains(textHeaders, key) {
			text = 1
		} else if named(r.Label) || slices.Contains(labelHeaders, key) {
			label = 1
		}
	}
	return text + label
}

func isNumber(name string) bool {
	_, err := strconv.Atoi(name)
	return err == nil
}

// chooseColumns follows the options, and finds the roles they leave open by the usual headers.
func (r *reader) chooseColumns(header []string) (layout, error) {
	c := chooser{header: header, taken: make([]bool, len(header))}
	l := layout{label: c.named(r.Label), id: c.named(r.ID)}
	for _, name := range r.Text {
		l.text = append(l.text, c.named(name))
	}
	textOption, labelOption := option("Text", "text"), option("Label", "label")
	if len(r.Text) == 0 {
		l.text = []int{c.usual(textHeaders, "text", textOption)}
	}
	if r.Label == "" {
		l.label = c.usual(labelHeaders, "label", labelOption)
	}
	if ids := c.matching(idHeaders); r.ID == "" && len(ids) == 1 {
		l.id, c.taken[ids[0]] = ids[0], true
	}
	var unused []string
	for column, name := range header {
		if !c.taken[column] && name != "" {
			unused = append(unused, name)
		}
	}
	switch {
	case c.err != nil:
	case slices.Contains(l.text, -1):
		c.err = fmt.Errorf("cannot tell which column is the text; name it with %s, or give its number if there is no header", textOption)
	case l.label < 0 && r.Label == "" && unused != nil:
		c.err = fmt.Errorf("cannot tell which column is the label; name it with %s, or give %q if there is none", labelOption, None)
	}
	if c.err != nil {
		return layout{}, fmt.Errorf("%w. The columns are %s", c.err, list(header))
	}
	var texts []string
	for _, column := range l.text {
		texts = append(texts, header[column])
	}
	r.note("text from %s", list(texts))
	if l.label >= 0 {
		r.note("labels from %q", header[l.label])
	}
	if unused != nil {
		r.note("columns not used: %s", list(unused))
	}
	return l, nil
}

// A chooser hands out each column once, and keeps an error.
type chooser struct {
	header []string
	taken  []bool
	err    error
}

func (c *chooser) named(name string) int {
	if name == "" || name == None {
		return -1
	}
	found := c.matching([]string{columnKey(name)})
	if n, err := strconv.Atoi(name); found == nil && err == nil && 1 <= n && n <= len(c.header) && !c.taken[n-1] {
		found = []int{n - 1}
	}
	switch len(found) {
	case 0:
		c.err = fmt.Errorf("there is no column %q, or it is named twice", name)
	case 1:
		c.taken[found[0]] = true
		return found[0]
	default:
		c.err = fmt.Errorf("%d columns are headed %q; give the number of one", len(found), name)
	}
	return -1
}

func (c *chooser) usual(keys []string, role, option string) int {
	found := c.matching(keys)
	if len(found) == 1 {
		c.taken[found[0]] = true
		return found[0]
	}
	if len(found) > 1 && c.err == nil {
		c.err = fmt.Errorf("both %q and %q could be the %s; choose with %s", c.header[found[0]], c.header[found[1]], role, option)
	}
	return -1
}

func (c *chooser) matching(keys []string) (columns []int) {
	for column, name := range c.header {
		if !c.taken[column] && name != "" && slices.Contains(keys, columnKey(name)) {
			columns = append(columns, column)
		}
	}
	return columns
}
