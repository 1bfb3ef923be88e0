package dataset

import (
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"
)

// A Source is a public corpus, and where it comes from.
type Source struct {
	Name        string // as in "emnb corpus get NAME"
	Title       string
	Documents   int
	Credit      string
	Terms       string
	URL         string
	SHA256, MD5 string // of the download, where one is published
	Repacked    string // another file name under which EMNB_DATA may hold it
}

// ErrMissing is wrapped by the error for a corpus that has not been downloaded.
var ErrMissing = errors.New("corpus is not on this computer")

// Sources lists the public corpora.
func Sources() []Source {
	const (
		glasgow     = "https://ir.dcs.gla.ac.uk/resources/test_collections/"
		smartCredit = "the SMART project, through the Glasgow Information Retrieval Group"
		noLicence   = "no licence is known; cite the makers, and ask them before any use but research and teaching"
	)
	return []Source{{
		Name: "newsgroups", Title: "20 Newsgroups", Documents: 19997, Credit: "Ken Lang", Terms: noLicence,
		URL:    "http://qwone.com/~jason/20Newsgroups/20news-19997.tar.gz",
		SHA256: "ab7bbf82b7831f7dbb1a09d9312f66fa78565c8de25526999b0d66f69d37e414",
	}, {
		Name: "sms", Title: "SMS Spam Collection", Documents: 5574,
		Credit: "Tiago A. Almeida and José María Gómez Hidalgo", Terms: "free of charge, with credit; see the readme in the archive",
		URL:    "https://archive.ics.uci.edu/static/public/228/sms+spam+collection.zip",
		SHA256: "1587ea43e58e82b14ff1f5425c88e17f8496bfcdb67a583dbff9eefaf9963ce3", Repacked: "smsspamcollection.tar.gz",
	}, {
		Name: "senseval", Title: "Senseval: line, hard, serve and interest", Documents: 15225,
		Credit: "Ted Pedersen's conversion, through NLTK", Terms: "distributed by NLTK with permission; see the README in the archive",
		URL: "https://raw.githubusercontent.com/nltk/nltk_data/gh-pages/packages/corpora/senseval.zip",
		MD5: "bfc6a33c62ddc2ec24b02701a2f364ff", Repacked: "senseval.tar.gz",
	}, {
		Name: "webkb", Title: "WebKB", Documents: 8282, Credit: "the CMU Web→KB project", Terms: noLicence,
		URL: "http://www.cs.cmu.edu/afs/cs.cmu.edu/project/theo-20/www/data/webkb-data.gtar.gz", Repacked: "webkb.tar.gz",
	}, {
		Name: "reuters", Title: "Reuters-21578", Documents: 21578,
		Credit: "Reuters Ltd. and Carnegie Group; Distribution 1.0 by David D. Lewis", Terms: "for research only",
		URL:    "http://archive.ics.uci.edu/ml/machine-learning-databases/reuters21578-mld/reuters21578.tar.gz",
		SHA256: "3bae43c9b14e387f76a61b6d82bf98a4fb5d3ef99ef7e7075ff2ccbcf59f9d30",
	}, {
		Name: "med", Title: "MED (medicine)", Documents: 1033, Credit: smartCredit, Terms: noLicence,
		URL: glasgow + "medl/med.tar.gz", SHA256: "07478afc5370ba3dfa66c8c1994ea56a2341cea8584af619a63eb51c31f26f1e",
	}, {
		Name: "cran", Title: "Cranfield (aeronautics)", Documents: 1400, Credit: "Cyril Cleverdon; " + smartCredit, Terms: noLicence,
		URL: glasgow + "cran/cran.tar.gz", SHA256: "8c48a8412e4a7e6e0dd5af99c959f8d75fdf88135602adc1a56aa22770652d64",
	}, {
		Name: "cacm", Title: "CACM (computing)", Documents: 3204, Credit: smartCredit, Terms: noLicence,
		URL: glasgow + "cacm/cacm.tar.gz", SHA256: "20513c3519e6329d0b896477ea6f47b273f104556ea47796a21c147d134709c4",
	}, {
		Name: "cisi", Title: "CISI (library science)", Documents: 1460, Credit: smartCredit, Terms: noLicence,
		URL: glasgow + "cisi/cisi.tar.gz", SHA256: "bddb284e19369d153dad90770ae897e19221b0bc50e1329b5a702aa56f5e8483",
	}, {
		Name: "livedoor", Title: "livedoor news (Japanese)", Documents: 7367, Credit: "RONDHUIT Co., Ltd.", Terms: "CC BY-ND 2.1 JP",
		URL:    "https://www.rondhuit.com/download/ldcc-20140209.tar.gz",
		SHA256: "b17606ed8c670013a3809100a9e6104701baab62cc019abc262111bd2acf1063", Repacked: "livedoor.tar.gz",
	}}
}

// SourceNamed returns the public corpus with that name, in any case.
func SourceNamed(name string) (Source, error) {
	var names []string
	for _, s := range Sources() {
		if strings.EqualFold(s.Name, name) {
			return s, nil
		}
		names = append(names, s.Name)
	}
	return Source{}, fmt.Errorf("no public corpus is named %q; there are %s", name, strings.Join(names, ", "))
}

// CachePath returns where a download of s belongs.
func (s Source) CachePath() (string, error) { return cachePath(path.Base(s.URL)) }

func cachePath(file string) (string, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	return filepath.Join(cache, "emnb", "data", file), nil
}

// Path finds the archive of s in EMNB_DATA, or else in the cache.
func (s Source) Path() (string, error) {
	var places []string
	if dir := os.Getenv("EMNB_DATA"); dir != "" {
		places = append(places, filepath.Join(dir, path.Base(s.URL)), filepath.Join(dir, s.Repacked))
	}
	if cached, err := s.CachePath(); err == nil {
		places = append(places, cached)
	}
	for _, place := range places {
		if info, err := os.Stat(place); err == nil && !info.IsDir() {
			return place, nil
		}
	}
	return "", fmt.Errorf("the %s %w; run \"emnb corpus get %s\", or put %s in the folder that EMNB_DATA names",
		s.Name, ErrMissing, s.Name, path.Base(s.URL))
}
