INSERT INTO "accuracies" VALUES(1456074443980800030,2,1,94);
INSERT INTO "accuracies" VALUES(1456074443980800031,2,1,44);
INSERT INTO "boards" VALUES(1,1,1456074443980800027,1456074443980800029,1456074443980800034,1,0,NULL,'en-US','green',1,'shown');
INSERT INTO "boards" VALUES(2,2,1456074443980800027,1456074443980800029,1456074493473587201,1,0,NULL,'en-US','green',1,'shown');
INSERT INTO "chats" VALUES(1456074443980800027,1,1,'en-US',NULL,'green','[]','8x10',2,1,'single','normal',NULL,1,NULL,60,0.0,0,1767225600.0);
INSERT INTO "imports" VALUES(1,1456074443980800030,'[Event "?"]
[Site "?"]
[Date "????.??.??"]
[Round "-"]
[Black "?"]
[White "?"]
[Result "*"]

1. 0 2 *

',1767225605.0);
INSERT INTO "ledger" VALUES(1456074443980800027,1,1,NULL);
INSERT INTO "ledger" VALUES(1456074443980800027,2,2,NULL);
INSERT INTO "matches" VALUES(1,'8x10',2,1,'single','normal',1456074443980800027,0,NULL,1,NULL,1456074443980800034,'000017',6,'finished','first','goal',NULL,NULL,0,NULL,NULL,NULL,1767225600.0,1767225600.0,NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(2,'8x10',2,1,'single','normal',1456074443980800027,0,NULL,2,NULL,1456074493473587201,'000017',6,'finished','first','goal',NULL,NULL,0,NULL,NULL,NULL,1767225611.8,1767225611.8,NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,NULL,NULL);
INSERT INTO "meta" VALUES('clocks ran at','1767225611.8');
INSERT INTO "meta" VALUES('commands','fc23ce20c3948246cc641a3c5f41f18252eecf2986eea06cd25423697191787c');
INSERT INTO "names" VALUES(1456074443980800030,1456074443980800027,'ann');
INSERT INTO "names" VALUES(1456074443980800031,1456074443980800027,'bob');
INSERT INTO "puzzle_rotations" VALUES(21571,763,2058);
INSERT INTO "results" VALUES(1,1456074443980800030,1456074443980800027,1456074443980800031,NULL,1,'goal',1579,1767225600.0);
INSERT INTO "results" VALUES(1,1456074443980800031,1456074443980800027,1456074443980800030,NULL,0,'goal',1421,1767225600.0);
INSERT INTO "results" VALUES(2,1456074443980800030,1456074443980800027,1456074443980800031,NULL,1,'goal',1640,1767225611.8);
INSERT INTO "results" VALUES(2,1456074443980800031,1456074443980800027,1456074443980800030,NULL,0,'goal',1360,1767225611.8);
INSERT INTO "reviews" VALUES(NULL,1,1,'[{"chance_before": 0.499, "win_chance": 0.494, "best": "2", "label": null, "had_win_in": null, "allowed_win_in": null, "missed": null, "allowed": null, "way_back": null, "reply": ""}, {"chance_before": 0.506, "win_chance": 0.498, "best": "3", "label": null, "had_win_in": null, "allowed_win_in": null, "missed": null, "allowed": null, "way_back": null, "reply": ""}]');
INSERT INTO "reviews" VALUES(2,NULL,1,'[{"chance_before": 0.499, "win_chance": 0.494, "best": "2", "label": null, "had_win_in": null, "allowed_win_in": null, "missed": null, "allowed": null, "way_back": null, "reply": ""}, {"chance_before": 0.506, "win_chance": 0.492, "best": "3", "label": null, "had_win_in": null, "allowed_win_in": null, "missed": null, "allowed": null, "way_back": null, "reply": ""}, {"chance_before": 0.508, "win_chance": 0.5, "best": "1", "label": null, "had_win_in": null, "allowed_win_in": null, "missed": null, "allowed": null, "way_back": null, "reply": ""}, {"chance_before": 0.5, "win_chance": 0.0, "best": "3", "label": "blunder", "had_win_in": null, "allowed_win_in": 1, "missed": null, "allowed": "goal", "way_back": null, "reply": "17"}, {"chance_before": 1.0, "win_chance": 1.0, "best": "17", "label": null, "had_win_in": 1, "allowed_win_in": null, "missed": null, "allowed": null, "way_back": null, "reply": ""}]');
INSERT INTO "rivalries" VALUES(1456074443980800030,1456074443980800027,1456074443980800031,2,0);
INSERT INTO "rivalries" VALUES(1456074443980800031,1456074443980800027,1456074443980800030,0,2);
INSERT INTO "seats" VALUES(1,'first','person',1456074443980800030,NULL,0,1579,79,NULL);
INSERT INTO "seats" VALUES(1,'second','person',1456074443980800031,NULL,0,1421,-79,NULL);
INSERT INTO "seats" VALUES(2,'first','person',1456074443980800030,NULL,0,1640,61,NULL);
INSERT INTO "seats" VALUES(2,'second','person',1456074443980800031,NULL,0,1360,-61,NULL);
INSERT INTO "standings" VALUES(1456074443980800027,0,1456074443980800030,1.63996561039516177511e+03,2.35204538237982774262e+02,2,0,1,1456074443980800031,NULL,1767225611.8);
INSERT INTO "standings" VALUES(1456074443980800027,0,1456074443980800031,1.36003438960483822488e+03,2.35204538237982774262e+02,0,2,1,NULL,NULL,1767225611.8);
INSERT INTO "standings" VALUES(1456074443980800027,202601,1456074443980800030,140.0,0.0,2,0,1,1456074443980800031,NULL,1767225611.8);
INSERT INTO "standings" VALUES(1456074443980800027,202601,1456074443980800031,-140.0,0.0,0,2,1,NULL,NULL,1767225611.8);
INSERT INTO "tallies" VALUES(1456074443980800030,1456074443980800027,0,'goal',2,0);
INSERT INTO "tallies" VALUES(1456074443980800031,1456074443980800027,0,'goal',0,2);
INSERT INTO "users" VALUES(1456074443980800030,1,0,'never',NULL,'anyone');
INSERT INTO "users" VALUES(1456074443980800031,1,0,'never',NULL,'anyone');
INSERT INTO "win_streaks" VALUES(1456074443980800030,1456074443980800027,2,2);
INSERT INTO "win_streaks" VALUES(1456074443980800031,1456074443980800027,-2,0);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('challenges',2);
INSERT INTO "sqlite_sequence" VALUES('matches',2);
INSERT INTO "sqlite_sequence" VALUES('imports',1);
