package syntax

import (
	"errors"
	"math"
	"strconv"
	"strings"

	"workflowls/schema"
)

// KindOf types a plain scalar by YAML 1.2's core schema, as GitHub does and yaml.v3 does not.
func KindOf(text string) schema.Kinds {
	switch text {
	case "", "~", "null", "Null", "NULL":
		return schema.Null
	case "true", "True", "TRUE", "false", "False", "FALSE":
		return schema.Bool
	}
	if _, err := yamlNumber(text); err != errNotNumber { //nolint:errorlint // never wrapped, and this is hot
		return schema.Number
	}
	return schema.String
}

// Number returns the value of a number node. It fails where the digits need more than 32 bits.
func (n *Node) Number() (float64, error) { return yamlNumber(n.Text) }

func yamlNumber(text string) (float64, error) {
	switch text {
	case ".inf", ".Inf", ".INF", "+.inf", "+.Inf", "+.INF":
		return math.Inf(1), nil
	case "-.inf", "-.Inf", "-.INF":
		return math.Inf(-1), nil
	case ".nan", ".NaN", ".NAN":
		return math.NaN(), nil
	}
	return ParseNumber(text)
}

var errNotNumber = errors.New("not a number")

// ParseNumber reads the digit forms that YAML and expressions share: signed decimals, `0x1F` and `0o17`.
func ParseNumber(text string) (float64, error) {
	if text == "" || text[0] < '+' || text[0] > '9' {
		return 0, errNotNumber
	}
	if digits, ok := strings.CutPrefix(text, "0x"); ok {
		return parseBits(digits, "0123456789abcdefABCDEF", 16)
	}
	if digits, ok := strings.CutPrefix(text, "0o"); ok {
		return parseBits(digits, "01234567", 8)
	}
	if strings.Trim(text, "0123456789+-.eE") != "" {
		return 0, errNotNumber
	}
	number, err := strconv.ParseFloat(text, 64)
	if errors.Is(err, strconv.ErrSyntax) || strings.Contains(text, "_") {
		return 0, errNotNumber
	}
	return number, nil
}

func parseBits(digits, alphabet string, base int) (float64, error) {
	if digits == "" || strings.Trim(digits, alphabet) != "" {
		return 0, errNotNumber
	}
	bits, err := strconv.ParseUint(digits, base, 32)
	return float64(int32(bits)), err
}
