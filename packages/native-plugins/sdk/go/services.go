package luaskills

import "encoding/json"

// Triple is one fact.
type Triple struct {
	Subject    string  `json:"subject"`
	Relation   string  `json:"relation"`
	Object     string  `json:"object"`
	Confidence float64 `json:"confidence,omitempty"`
}

// Entity is the subject or the object of a fact.
type Entity struct {
	Name string `json:"name"`
	Type string `json:"type"`
}

// Recall is a part of the memory.
type Recall struct {
	Entities  []Entity `json:"entities"`
	Relations []Triple `json:"relations"`
}

// MemoryStats is the size of the memory.
type MemoryStats struct {
	EntityCount   int `json:"entity_count"`
	RelationCount int `json:"relation_count"`
}

// Doc is a document that matched. A higher score is a better match.
type Doc struct {
	ID      string  `json:"id"`
	Title   string  `json:"title"`
	Content string  `json:"content"`
	Score   float64 `json:"score"`
}

// Knowledge is an entry of the knowledge base.
type Knowledge struct {
	Name    string `json:"name"`
	Content string `json:"content"`
}

// Person is someone whom the host knows.
type Person struct {
	Name      string         `json:"name"`
	Traits    map[string]any `json:"traits"`
	Relations []Triple       `json:"relations"`
}

func ask[Result any](target slot, texts []string, numbers ...int) (result Result, err error) {
	err = callCore(target, &result, texts, numbers...)
	return result, err
}

func tell(target slot, value any, texts ...string) error {
	text, err := json.Marshal(value)
	if err != nil {
		return Errorf(InvalidArgument, "%v", err)
	}
	return callCore(target, nil, append(texts, string(text)))
}

// MemoryRecall finds entities, and the facts up to depth steps from them. It needs "memory".
func MemoryRecall(query string, depth int) (Recall, error) {
	return ask[Recall](slotMemoryRecall, []string{query}, depth)
}

// MemoryCommit stores facts. It needs "memory".
func MemoryCommit(triples ...Triple) error {
	return tell(slotMemoryCommit, append([]Triple{}, triples...))
}

// MemoryIntrospect counts what is stored. It needs "memory".
func MemoryIntrospect() (MemoryStats, error) {
	return ask[MemoryStats](slotMemoryIntrospect, nil)
}

// DocQuery returns the best topK documents. It needs "docs".
func DocQuery(text string, topK int) ([]Doc, error) {
	return ask[[]Doc](slotDocQuery, []string{text}, topK)
}

// KnowledgeSearch returns the best topK entries. It needs "knowledge".
func KnowledgeSearch(query string, topK int) ([]Knowledge, error) {
	return ask[[]Knowledge](slotKnowledgeSearch, []string{query}, topK)
}

// SettingsGet reads one of the plugin's own settings, or gives fallback if it is unset.
func SettingsGet[T any](key string, fallback T) (T, error) {
	value, err := ask[*T](slotSettingsGet, []string{key})
	if err != nil || value == nil {
		return fallback, err
	}
	return *value, nil
}

// SettingsSet stores one of the plugin's own settings.
func SettingsSet(key string, value any) error {
	return tell(slotSettingsSet, value, key)
}

// LLMListSources names the host's language models. It needs "llm".
func LLMListSources() ([]string, error) {
	return ask[[]string](slotLLMListSources, nil)
}

// SocialGetPerson returns nil for a stranger. It needs "social".
func SocialGetPerson(name string) (*Person, error) {
	return ask[*Person](slotSocialGetPerson, []string{name})
}
