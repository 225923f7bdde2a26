// Package template holds experiments shaped like common services, for users to put their own figures in.
package template

import (
	"embed"
	"slices"
	"strings"

	"gilscope/trace/analysis"
)

//go:embed data/*.yaml
var files embed.FS

// A Template is an experiment's text, with comments that say what to change.
type Template struct {
	ID    string        `json:"id"`
	Title analysis.Text `json:"title"`
	About analysis.Text `json:"about"`
	YAML  string        `json:"yaml"`
}

// All lists the templates.
func All() []Template {
	all := []Template{
		{
			ID: "thread-pool", Title: analysis.Say("A thread-pool server", "线程池服务器"),
			About: analysis.Say("Requests arrive at a set rate, and one in twenty is heavy.", "请求按设定的速率到达，每二十个里有一个很重。"),
		},
		{
			ID: "event-loop", Title: analysis.Say("An event loop with executor threads", "带执行器线程的事件循环"),
			About: analysis.Say("The executor keeps the loop unblocked, but takes its GIL.", "执行器让事件循环不被阻塞，却会抢走它的 GIL。"),
		},
		{
			ID: "data-loader", Title: analysis.Say("A data loader", "数据加载器"),
			About: analysis.Say("Loader threads feed a training loop through a bounded queue.", "加载线程通过有界队列给训练循环供数。"),
		},
		{
			ID: "heartbeat", Title: analysis.Say("A heartbeat", "心跳"),
			About: analysis.Say("A timer with a deadline, beside long C calls.", "一个有截止时间的定时器，旁边是长时间的 C 调用。"),
		},
	}
	for i := range all {
		text, _ := files.ReadFile("data/" + all[i].ID + ".yaml") // a test runs each
		all[i].YAML = string(text)
	}
	return all
}

// Find returns the template with that id, in any letter case.
func Find(id string) (Template, bool) {
	all := All()
	if i := slices.IndexFunc(all, func(t Template) bool { return strings.EqualFold(t.ID, id) }); i >= 0 {
		return all[i], true
	}
	return Template{}, false
}
