package table

import (
	"fmt"
	"testing"
)

func TestFindsEveryKeyAndNoOther(t *testing.T) {
	text := "# comment\n"
	for size := range 40 {
		for i := -1; i <= 2*size; i++ {
			value, ok := Find(text, fmt.Sprintf("k%02d", i))
			if want := i >= 0 && i < 2*size && i%2 == 0; ok != want || ok && value != fmt.Sprintf("%*d\tx", i, i) {
				t.Fatalf("key %d among %d: got %q, %v", i, size, value, ok)
			}
		}
		text += fmt.Sprintf("k%02d\t%*d\tx\n", 2*size, 2*size, 2*size)
	}
}
