package spec

import "go.yaml.in/yaml/v3"

// ParseCosts reads a machine's profile: a file that holds an experiment's
// "costs" and nothing more. Every error is an *Error.
func ParseCosts(data []byte) (map[string]Duration, error) {
	root, err := readYAML(data)
	if err != nil {
		return nil, err
	}
	if root == nil || root.Kind != yaml.MappingNode || len(root.Content) != 2 {
		return nil, faultOnLine(1, "spec.profile_keys")
	}
	// The rules for costs are an experiment's, so they are checked within the smallest one.
	rest, err := readYAML([]byte("threads: [{steps: [countdown: 1]}]"))
	if err != nil {
		return nil, err
	}
	root.Content = append(root.Content, rest.Content...)
	e, err := fromNode(root)
	if err != nil {
		return nil, err
	}
	if len(e.Costs) == 0 {
		return nil, faultOnLine(1, "spec.profile_empty")
	}
	return e.Costs, nil
}
