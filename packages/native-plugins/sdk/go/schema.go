package luaskills

import (
	"encoding"
	"encoding/json"
	"reflect"
	"slices"
	"strings"
)

// Schema is a JSON Schema.
type Schema = map[string]any

var (
	readsText = reflect.TypeOf((*encoding.TextUnmarshaler)(nil)).Elem()
	readsJSON = reflect.TypeOf((*json.Unmarshaler)(nil)).Elem()
)

// schemaOf describes what encoding/json accepts for a type. A type within itself takes anything.
func schemaOf(t reflect.Type, parents []reflect.Type) Schema {
	switch {
	case reflect.PointerTo(t).Implements(readsText):
		return Schema{"type": "string"}
	case reflect.PointerTo(t).Implements(readsJSON), slices.Contains(parents, t):
		return Schema{}
	}
	parents = append(parents, t)
	switch zero := reflect.Zero(t); {
	case t.Kind() == reflect.Pointer:
		return schemaOf(t.Elem(), parents)
	case t.Kind() == reflect.Bool:
		return Schema{"type": "boolean"}
	case zero.CanInt(), zero.CanUint():
		return Schema{"type": "integer"}
	case zero.CanFloat():
		return Schema{"type": "number"}
	case t.Kind() == reflect.String, t.Kind() == reflect.Slice && t.Elem().Kind() == reflect.Uint8:
		return Schema{"type": "string"}
	case t.Kind() == reflect.Slice, t.Kind() == reflect.Array:
		return Schema{"type": "array", "items": schemaOf(t.Elem(), parents)}
	case t.Kind() == reflect.Map:
		return Schema{"type": "object", "additionalProperties": schemaOf(t.Elem(), parents)}
	case t.Kind() == reflect.Struct:
		return structSchema(t, parents)
	default:
		return Schema{}
	}
}

func structSchema(t reflect.Type, parents []reflect.Type) Schema {
	properties := Schema{}
	var required []string
	for _, field := range reflect.VisibleFields(t) {
		if !isProperty(t, field) {
			continue
		}
		tag := strings.Split(field.Tag.Get("json"), ",")
		name, options := tag[0], tag[1:]
		if name == "" {
			name = field.Name
		}
		properties[name] = fieldSchema(field, options, parents)
		optional := slices.Contains(options, "omitempty") || slices.Contains(options, "omitzero")
		if !optional && field.Type.Kind() != reflect.Pointer {
			required = append(required, name)
		}
	}
	schema := Schema{"type": "object", "properties": properties}
	if required != nil {
		schema["required"] = required
	}
	return schema
}

// An embedded struct lends its fields to its parent, unless a tag makes it one of them.
func isProperty(t reflect.Type, field reflect.StructField) bool {
	for depth := 1; depth < len(field.Index); depth++ {
		if !isFlattened(t.FieldByIndex(field.Index[:depth])) {
			return false
		}
	}
	return field.IsExported() && field.Tag.Get("json") != "-" && !isFlattened(field)
}

func isFlattened(field reflect.StructField) bool {
	t := field.Type
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
	return field.Anonymous && name == "" && t.Kind() == reflect.Struct
}

func fieldSchema(field reflect.StructField, options []string, parents []reflect.Type) Schema {
	schema := schemaOf(field.Type, parents)
	if slices.Contains(options, "string") {
		schema["type"] = "string"
	}
	if description := field.Tag.Get("description"); description != "" {
		schema["description"] = description
	}
	if values := field.Tag.Get("enum"); values != "" && schema["type"] == "string" {
		schema["enum"] = strings.Split(values, ",")
	}
	return schema
}
