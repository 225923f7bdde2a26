package main

import (
	"context"
	_ "embed" // for the script
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"

	"gilscope/sim"
	"gilscope/sim/spec"
)

//go:embed programs.py
var timePrograms string

// check prints a Markdown table of simulated against real time.
func check(folder string, pythons []interpreter) error {
	paths, _ := filepath.Glob(filepath.Join(folder, "*.py"))
	if len(paths) == 0 {
		return fmt.Errorf("%s has no .py file", folder)
	}
	for _, python := range pythons {
		var seconds []float64
		err := python.ask(timePrograms, paths, &seconds)
		if err != nil {
			return err
		}
		countdown, err := python.countdown()
		if err != nil {
			return err
		}
		fmt.Printf("\nPython %s, whose countdown takes %.1f ns a turn\n\n", python.version, countdown*1e9)
		fmt.Println("| Program | Real, ms | Simulated, ms | Error |\n|---|--:|--:|--:|")
		var total, worst, count float64
		for i, path := range paths {
			simulated, err := simulate(path, python.version, countdown)
			if err != nil || seconds[i] == 0 {
				fmt.Printf("| %s | | | not compared: %v |\n", filepath.Base(path), reason(err))
				continue
			}
			miss := 100 * (simulated/seconds[i] - 1)
			total, worst, count = total+math.Abs(miss), max(worst, math.Abs(miss)), count+1
			fmt.Printf("| %s | %.1f | %.1f | %+.0f%% |\n", filepath.Base(path), seconds[i]*1e3, simulated*1e3, miss)
		}
		fmt.Printf("\n%.0f of %d programs: mean error %.1f%%, worst %.0f%%\n", count, len(paths), total/count, worst)
	}
	return nil
}

// countdown returns the seconds of a turn. That differs between processes, so it is the median of several.
func (p interpreter) countdown() (float64, error) {
	var all []float64
	for range 7 {
		var seconds []float64
		err := p.ask(timePrograms, []string{}, &seconds)
		if err != nil {
			return 0, err
		}
		all = append(all, seconds...)
	}
	slices.Sort(all)
	return all[len(all)/2], nil
}

func reason(err error) string {
	if err != nil {
		return err.Error()
	}
	return "this version cannot run it"
}

// simulate returns a program's seconds on a machine whose countdown takes some seconds a turn.
func simulate(path, version string, countdown float64) (float64, error) {
	source, err := os.ReadFile(path)
	if err != nil {
		return 0, err
	}
	costs := map[string]string{}
	for _, profile := range []string{"2.7", "3.9", "3.13", "3.14t"} {
		costs["countdown_"+profile] = fmt.Sprintf("%.0fns", countdown*1e12)
	}
	text, _ := json.Marshal(map[string]any{"python": version, "program": string(source), "costs": costs})
	experiment, err := spec.Parse(text)
	if err != nil {
		return 0, err
	}
	result, err := sim.Run(context.Background(), sim.Job{Experiment: experiment}, sim.Options{})
	if err != nil {
		return 0, err
	}
	summary := result.Summary
	if summary.ExitCode == nil || *summary.ExitCode != 0 {
		return 0, fmt.Errorf("the simulated program did not end well")
	}
	return result.Summary.Wall, nil
}
