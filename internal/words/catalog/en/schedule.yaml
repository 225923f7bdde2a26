schedule.too_long: "a schedule has at most {1:,} turns"
schedule.bad_turn: "{1} is no turn: write a thread's number, as in 1, or with how far it runs, as in 1:4 or 1:4.2"
schedule.without_program: "a schedule needs a program"
