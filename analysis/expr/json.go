package expr

import (
	"bytes"
	"encoding/json"
	"math"
	"strconv"
	"strings"

	"workflowls/schema"
)

// ParseJSON reads JSON text, keeping the order of keys.
func ParseJSON(text string) (Value, error) {
	if err := json.Unmarshal([]byte(text), new(json.RawMessage)); err != nil {
		return Null, err
	}
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	return decodeValid(decoder), nil
}

func decodeValid(decoder *json.Decoder) Value {
	token, _ := decoder.Token()
	switch token := token.(type) {
	case bool:
		return Bool(token)
	case json.Number:
		return Number(parseNumber(string(token)))
	case string:
		return String(token)
	case json.Delim:
		var keys []string
		var values []Value
		for decoder.More() {
			if token == '{' {
				keys = append(keys, decodeValid(decoder).text)
			}
			values = append(values, decodeValid(decoder))
		}
		if closer, _ := decoder.Token(); closer == json.Delim('}') {
			return Object(keys, values)
		}
		return Array(values...)
	}
	return Null
}

// JSON writes a known value as toJSON does.
func (v Value) JSON() string {
	var out bytes.Buffer
	v.writeJSON(&out, "\n", Value.Text)
	return out.String()
}

// MarshalJSON writes a value for our own output, where what is not known, or JSON lacks, becomes null.
func (v Value) MarshalJSON() ([]byte, error) {
	var out bytes.Buffer
	v.writeJSON(&out, "", func(v Value) string {
		if math.IsNaN(v.number) || math.IsInf(v.number, 0) {
			return "null"
		}
		return strconv.FormatFloat(v.number, 'f', -1, 64)
	})
	return out.Bytes(), nil
}

// writeJSON indents after newline, unless that is empty.
func (v Value) writeJSON(out *bytes.Buffer, newline string, number func(Value) string) {
	switch {
	case v.form != single, v.kinds == schema.Null:
		out.WriteString("null")
	case v.kinds == schema.Number:
		out.WriteString(number(v))
	case v.kinds == schema.Bool:
		out.WriteString(v.Text())
	case v.kinds == schema.String:
		encoder := json.NewEncoder(out)
		encoder.SetEscapeHTML(false)
		_ = encoder.Encode(v.text) // a buffer takes any string
		out.Truncate(out.Len() - len("\n"))
	default:
		brackets, inner := "[]", newline
		if v.kinds == schema.Object {
			brackets = "{}"
		}
		if newline != "" {
			inner += "  "
		}
		out.WriteByte(brackets[0])
		for i, item := range v.parts.values {
			if newline != "" && out.Len() > maxText {
				return
			}
			if i > 0 {
				out.WriteByte(',')
			}
			if out.WriteString(inner); v.kinds == schema.Object {
				String(v.parts.keys[i]).writeJSON(out, "", number)
				out.WriteString(": ")
			}
			item.writeJSON(out, inner, number)
		}
		if len(v.parts.values) > 0 {
			out.WriteString(newline)
		}
		out.WriteByte(brackets[1])
	}
}
