package venue

import (
	"strings"
	"testing"
)

func TestAWifisCodeIsEscaped(t *testing.T) {
	for wifi, want := range map[Wifi]string{
		{Name: "Harbour"}:                                `WIFI:T:nopass;S:Harbour;;`,
		{Name: "cafe", Password: "12345678"}:             `WIFI:T:WPA;S:cafe;P:12345678;;`,
		{Name: `"foo;bar\baz"`, Password: "a,b:c d;;é!"}: `WIFI:T:WPA;S:\"foo\;bar\\baz\";P:a\,b\:c d\;\;é!;;`,
		{Name: "Harbour", Hidden: true}:                  `WIFI:T:nopass;S:Harbour;H:true;;`,
	} {
		if got := wifi.Code(); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestAWifiIsOneThatARouterCouldHave(t *testing.T) {
	for wifi, good := range map[Wifi]bool{
		{}: true,
		{Name: strings.Repeat("n", 32), Password: strings.Repeat("p", 63)}: true,
		{Name: "n", Password: strings.Repeat("a0", 32)}:                    true,
		{Name: "n", Password: strings.Repeat("p", 64)}:                     false,
		{Name: "n", Password: "1234567"}:                                   false,
		{Name: "n", Password: "1234\n5678"}:                                false,
		{Name: strings.Repeat("é", 17)}:                                    false,
		{Name: "\xff"}:                                                     false,
		{Name: " ", Password: "12345678"}:                                  false,
	} {
		if err := wifi.check(); (err == nil) != good {
			t.Errorf("%#v: %v", wifi, err)
		}
	}
}
