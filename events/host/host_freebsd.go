package host

// disksUnder knows of no devices here, so only volumes are compared.
func disksUnder(string) []disk { return nil }

// OnBattery is never true here.
func OnBattery() bool { return false }
