package config

import "github.com/tftriage/tftriage/internal/operator"

// Server is the former name of operator.Settings.
type Server = operator.Settings
