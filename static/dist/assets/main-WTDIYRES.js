import"./chunk-ELOOOQYD.js";
