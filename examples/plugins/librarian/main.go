// Tools with typed arguments, the host's stores, a stage and an event.
package main

import (
	"errors"
	"slices"

	"luaskills"
)

type rememberArgs struct {
	Facts []luaskills.Triple `json:"facts" description:"The facts to store"`
}

func remember(args rememberArgs) (luaskills.MemoryStats, error) {
	if err := luaskills.MemoryCommit(args.Facts...); err != nil {
		return luaskills.MemoryStats{}, err
	}
	return luaskills.MemoryIntrospect()
}

type askArgs struct {
	Query string `json:"query" description:"A name or a few words"`
	Depth *int   `json:"depth" description:"How many facts away to look; 1 by default"`
}

type answer struct {
	Memory    luaskills.Recall      `json:"memory"`
	Docs      []luaskills.Doc       `json:"docs"`
	Knowledge []luaskills.Knowledge `json:"knowledge"`
	Person    *luaskills.Person     `json:"person"`
}

func ask(args askArgs) (answer, error) {
	depth := 1
	if args.Depth != nil {
		depth = *args.Depth
	}
	memory, memoryErr := luaskills.MemoryRecall(args.Query, depth)
	docs, docsErr := luaskills.DocQuery(args.Query, 3)
	knowledge, knowledgeErr := luaskills.KnowledgeSearch(args.Query, 3)
	person, personErr := luaskills.SocialGetPerson(args.Query)
	err := errors.Join(memoryErr, docsErr, knowledgeErr, personErr)
	return answer{memory, docs, knowledge, person}, err
}

type report struct {
	Models []string `json:"models"`
	Calls  int      `json:"calls"`
}

func status(struct{}) (report, error) {
	models, modelsErr := luaskills.LLMListSources()
	calls, callsErr := luaskills.SettingsGet("calls", 0)
	return report{models, calls}, errors.Join(modelsErr, callsErr)
}

func countCall(luaskills.Event) error {
	calls, err := luaskills.SettingsGet("calls", 0)
	if err != nil {
		return err
	}
	return luaskills.SettingsSet("calls", calls+1)
}

func guardBlockedTools() error {
	config, err := luaskills.Config[struct{ Blocked []string }]()
	luaskills.RegisterStage(luaskills.BeforeToolCall, func(context *luaskills.Context) error {
		for _, call := range context.ToolCalls {
			if slices.Contains(config.Blocked, call.Name) {
				context.Respond("it is on the librarian's blocked list")
			}
		}
		return nil
	})
	return err
}

func init() {
	luaskills.RegisterTool("remember", luaskills.Tool{Description: "Stores facts"}, remember)
	luaskills.RegisterTool("ask", luaskills.Tool{Description: "Searches every store"}, ask)
	luaskills.RegisterTool("status", luaskills.Tool{Description: "Lists models and counts calls"}, status)
	luaskills.Subscribe(luaskills.ToolCallEvent, countCall)
	luaskills.OnStart(guardBlockedTools)
}

func main() {}
