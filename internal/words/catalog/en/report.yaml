report.replay_columns: Recorded → replayed|Loop|Turns/s|Holding GIL|Waiting for it|Error
report.no_fix: No fix would help {1} (simulated).
report.fixes: "Fixes for {1}, best first (simulated):"
report.more_fixes: gilscope derive lists them all.
report.no_help: "No help:"
report.no_prediction: "Nothing could be predicted: {1}."
report.also: Also, {1}. {2}
