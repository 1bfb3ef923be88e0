package mixture_test

import (
	"encoding/binary"
	"hash/crc32"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/emnb/emnb/lib/dataset"
	"github.com/emnb/emnb/lib/em"
	"github.com/emnb/emnb/lib/mixture"
)

// everyOption uses each part of the file.
var everyOption = mixture.Options{Words: 3, TFIDF: true, Length: 4, Beta: 0.8, Components: []int{1, 2}, ClassSizes: []float64{1, 3}}

func TestSaveAndLoad(t *testing.T) {
	c, path := hiddenPN(), filepath.Join(t.TempDir(), "model.emnb")
	for _, p := range []*mixture.Problem{
		must(mixture.SemiSupervised(c, everyOption)),
		must(mixture.Senses(c, 2, mixture.ClusterOptions{Update: mixture.PresenceInBoth})),
		must(mixture.Bernoulli(c, 3, mixture.ClusterOptions{})),
	} {
		m := must(p.Fit(t.Context(), em.Settings{Restarts: 2}))
		if err := m.Save(path); err != nil {
			t.Fatal(err)
		}
		loaded := must(mixture.Load(path))
		encoded := must(loaded.Encode(dataset.PNDocuments()))
		if !reflect.DeepEqual(must(loaded.Posteriors(encoded)), must(m.Posteriors(c))) || !reflect.DeepEqual(loaded.Trace, m.Trace) {
			t.Errorf("loaded\n%v\nsaved\n%v", loaded, m)
		}
	}
}

// The fixture is hiddenPN fitted with everyOption. It must never be written again.
func TestVersion1StillLoads(t *testing.T) {
	m := must(mixture.Load("testdata/v1.emnb"))
	wantNear(t, "posterior", must(m.Posteriors(must(m.EncodeText(dataset.PNQuery))))[0], 0.144605227675, 0.855394772325)
}

func FuzzLoad(f *testing.F) {
	fixture := must(os.ReadFile("testdata/v1.emnb"))
	end := 16 + binary.LittleEndian.Uint32(fixture[12:])
	f.Add(fixture[16:end], fixture[end:len(fixture)-4])
	path := filepath.Join(f.TempDir(), "model.emnb")
	f.Fuzz(func(t *testing.T, header, arrays []byte) {
		data := slices.Concat(fixture[:12], binary.LittleEndian.AppendUint32(nil, uint32(len(header))), header, arrays)
		if err := os.WriteFile(path, binary.LittleEndian.AppendUint32(data, crc32.ChecksumIEEE(data)), 0o600); err != nil {
			t.Fatal(err)
		}
		m, err := mixture.Load(path)
		if err != nil {
			return
		}
		c, err := m.EncodeText(dataset.PNQuery, "")
		if err != nil {
			return
		}
		if h, err := m.Posteriors(c); err == nil && floats.HasNaN(slices.Concat(h...)) {
			t.Errorf("posteriors %v from\n%v", h, m)
		}
	})
}
