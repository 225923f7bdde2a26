room.not_shared: nobody else can reach this server; for rooms, start gilscope with --share
room.open: open a room
room.lead: lead a room
room.bad_id: "{1:.20q} is not the id of a room, which has {2} letters and digits; check the address"
room.too_many: too many rooms; the limit is {1} at once
room.ended: the room has ended
room.voting_over: the voting is over
room.only_presenter: only the presenter can steer a room
room.no_role: the first message must have a secret or a voter
room.scene_too_large: the scene is too large; the limit is {1} bytes
room.long_name: the name of a voter or a poll is too long; the limit is {1} bytes
room.bad_choices: a poll has 1 to {1} choices, not {2}
room.bad_tally: a tally goes with a revealed poll, and has a count for each choice
room.no_such_choice: that is no choice in the current poll
room.too_many_voters: too many voters; the limit is {1}
