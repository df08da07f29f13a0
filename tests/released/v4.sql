BEGIN TRANSACTION;
CREATE TABLE doublecross_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT doublecross_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "doublecross_version" VALUES('0004');
CREATE TABLE events (
	game_id TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	kind TEXT NOT NULL, 
	seat INTEGER NOT NULL, 
	move_id TEXT, 
	data TEXT NOT NULL, 
	PRIMARY KEY (game_id, number), 
	CONSTRAINT one_move_an_id UNIQUE (game_id, seat, move_id), 
	FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE
);
INSERT INTO "events" VALUES('cdabe35e9861b46ca977',1,'move',1,'0','{"ply":1,"player":2,"scores":[0,0],"decided_at":null,"is_over":false,"winner":null,"reason":null,"winning_line":null,"move":[0,0,0,1],"mover":1,"gained":0,"closed":[],"clock":{"seconds":300,"increment":2,"remaining":[300,300],"running":null,"paused_for":0.0}}');
INSERT INTO "events" VALUES('cdabe35e9861b46ca977',2,'move',2,'1','{"ply":2,"player":1,"scores":[0,0],"decided_at":null,"is_over":false,"winner":null,"reason":null,"winning_line":null,"move":[0,0,1,0],"mover":2,"gained":0,"closed":[],"clock":{"seconds":300,"increment":2,"remaining":[300.0,300],"running":1,"paused_for":0.0}}');
INSERT INTO "events" VALUES('cdabe35e9861b46ca977',3,'move',1,'2','{"ply":3,"player":2,"scores":[0,0],"decided_at":null,"is_over":false,"winner":null,"reason":null,"winning_line":null,"move":[1,0,1,1],"mover":1,"gained":0,"closed":[],"clock":{"seconds":300,"increment":2,"remaining":[301.985,300.0],"running":2,"paused_for":0.0}}');
INSERT INTO "events" VALUES('cdabe35e9861b46ca977',4,'move',2,'3','{"ply":4,"player":2,"scores":[0,1],"decided_at":4,"is_over":true,"winner":2,"reason":null,"winning_line":null,"move":[0,1,1,1],"mover":2,"gained":1,"closed":[[0,0]],"clock":{"seconds":300,"increment":2,"remaining":[301.985,299.995],"running":null,"paused_for":0.0}}');
INSERT INTO "events" VALUES('befb805c1fe1e398ecef',1,'move',1,'0','{"ply":1,"player":2,"scores":[0,0],"decided_at":null,"is_over":false,"winner":null,"reason":null,"winning_line":null,"move":[0,0,0,1],"mover":1,"gained":0,"closed":[],"clock":{"seconds":300,"increment":2,"remaining":[300,300],"running":null,"paused_for":0.0}}');
INSERT INTO "events" VALUES('befb805c1fe1e398ecef',2,'resign',1,NULL,'{"ply":1,"player":2,"scores":[0,0],"decided_at":null,"is_over":true,"winner":2,"reason":"forfeit","winning_line":null,"clock":{"seconds":300,"increment":2,"remaining":[300,300],"running":null,"paused_for":0.0}}');
INSERT INTO "events" VALUES('3fbc5f7e6c3b25c8657d',1,'move',1,'0','{"ply":1,"player":2,"scores":[0,0],"decided_at":null,"is_over":false,"winner":null,"reason":null,"winning_line":null,"move":[0,0,0,1],"mover":1,"gained":0,"closed":[],"clock":{"seconds":300,"increment":2,"remaining":[300,300],"running":null,"paused_for":0.0}}');
CREATE TABLE games (
	id TEXT NOT NULL, 
	board TEXT NOT NULL, 
	salt TEXT NOT NULL, 
	key_hash TEXT, 
	request_hash TEXT, 
	invite_hash TEXT, 
	token_hash_1 TEXT, 
	token_hash_2 TEXT, 
	name_1 TEXT, 
	name_2 TEXT, 
	computer_seat INTEGER, 
	computer_level TEXT, 
	computer_due_at DOUBLE, 
	last_event INTEGER NOT NULL, 
	is_over BOOLEAN NOT NULL, 
	loser INTEGER, 
	rematch_id TEXT, 
	updated_at DOUBLE NOT NULL, start TEXT, rematch_offered_by INTEGER, loss_reason TEXT, former_hashes_1 TEXT, former_hashes_2 TEXT, clock_seconds DOUBLE, clock_increment DOUBLE, time_left_1 DOUBLE, time_left_2 DOUBLE, flag_at DOUBLE, clock_seat INTEGER, takeback_offered_by INTEGER, earlier_wins_1 INTEGER DEFAULT '0' NOT NULL, earlier_wins_2 INTEGER DEFAULT '0' NOT NULL, earlier_ties INTEGER DEFAULT '0' NOT NULL, clock_runs BOOLEAN DEFAULT 0 NOT NULL, 
	PRIMARY KEY (id), 
	CONSTRAINT one_game_a_key UNIQUE (key_hash)
);
INSERT INTO "games" VALUES('cdabe35e9861b46ca977','{"game":"boxes","rows":2,"cols":2,"rules":"classic","wild":null}','S85HA_DzVjr2jz009_xkfsWxFJQDJoVSqhUJZJhBSoo',NULL,NULL,NULL,'8cca5504c705135dfe8bf3d42b9786fe26ba5d05647d843caa1dac97dd7f5f51','03642bdfd8819013b1172c8f73a767d7558f901a47a9be686be6947e3fe035c6','Zoë','level 3',NULL,NULL,NULL,4,1,NULL,NULL,1.79872215092343735697e+09,NULL,NULL,NULL,NULL,NULL,300.0,2.0,3.0198460149765014649e+02,2.99995206594467163085e+02,NULL,NULL,NULL,0,0,0,0);
INSERT INTO "games" VALUES('befb805c1fe1e398ecef','{"game":"boxes","rows":2,"cols":2,"rules":"classic","wild":null}','o2iQrZpH5nkt-oq4w5QsLvoHuzt0r7vhRIYLEABGzeM',NULL,NULL,NULL,'8f4277c3c9da1969736776fbb1c92ecc5f9381ec3147e845a11221cbe0f61892','8cca5504c705135dfe8bf3d42b9786fe26ba5d05647d843caa1dac97dd7f5f51','蓝方','Zoë',NULL,NULL,NULL,2,1,1,NULL,1.79872215101246976849e+09,NULL,NULL,'forfeit',NULL,NULL,300.0,2.0,300.0,300.0,NULL,NULL,NULL,0,0,0,0);
INSERT INTO "games" VALUES('3fbc5f7e6c3b25c8657d','{"game":"boxes","rows":2,"cols":2,"rules":"classic","wild":null}','9GPVudM-0G5c85b58UrYWn_K65zkr27kxA027di0T5U',NULL,NULL,NULL,'8cca5504c705135dfe8bf3d42b9786fe26ba5d05647d843caa1dac97dd7f5f51','03642bdfd8819013b1172c8f73a767d7558f901a47a9be686be6947e3fe035c6','Zoë','level 3',NULL,NULL,NULL,1,0,NULL,NULL,1.79872215104360294339e+09,NULL,NULL,NULL,NULL,NULL,300.0,2.0,300.0,300.0,NULL,NULL,NULL,0,0,0,0);
CREATE TABLE members (
	room_id TEXT NOT NULL, 
	id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	is_bot BOOLEAN NOT NULL, 
	token_hash TEXT NOT NULL, 
	is_removed BOOLEAN NOT NULL, 
	present_until DOUBLE NOT NULL, 
	seeking_since DOUBLE, 
	opponent INTEGER, 
	PRIMARY KEY (room_id, id), 
	FOREIGN KEY(room_id) REFERENCES rooms (id) ON DELETE CASCADE
);
INSERT INTO "members" VALUES('22b9ec280676b6cb7eb0',1,'Zoë',0,'8cca5504c705135dfe8bf3d42b9786fe26ba5d05647d843caa1dac97dd7f5f51',0,1.79872216602380800244e+09,NULL,NULL);
INSERT INTO "members" VALUES('22b9ec280676b6cb7eb0',2,'level 3',1,'03642bdfd8819013b1172c8f73a767d7558f901a47a9be686be6947e3fe035c6',0,1.79872216603146624566e+09,NULL,NULL);
INSERT INTO "members" VALUES('22b9ec280676b6cb7eb0',3,'蓝方',0,'8f4277c3c9da1969736776fbb1c92ecc5f9381ec3147e845a11221cbe0f61892',1,1.79872216595918464664e+09,NULL,NULL);
CREATE TABLE pairings (
	game_id TEXT NOT NULL, 
	room_id TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	member_1 INTEGER NOT NULL, 
	member_2 INTEGER NOT NULL, 
	event INTEGER, 
	is_watched BOOLEAN NOT NULL, 
	PRIMARY KEY (game_id), 
	CONSTRAINT one_pairing_a_number UNIQUE (room_id, number), 
	FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE, 
	FOREIGN KEY(room_id) REFERENCES rooms (id) ON DELETE CASCADE
);
INSERT INTO "pairings" VALUES('cdabe35e9861b46ca977','22b9ec280676b6cb7eb0',1,1,2,1,1);
INSERT INTO "pairings" VALUES('befb805c1fe1e398ecef','22b9ec280676b6cb7eb0',2,3,1,NULL,1);
INSERT INTO "pairings" VALUES('3fbc5f7e6c3b25c8657d','22b9ec280676b6cb7eb0',3,1,2,NULL,1);
CREATE TABLE presence (
	game_id TEXT NOT NULL, 
	seat INTEGER NOT NULL, 
	process TEXT NOT NULL, 
	expires_at DOUBLE NOT NULL, 
	PRIMARY KEY (game_id, seat, process), 
	FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE
);
CREATE TABLE rooms (
	id TEXT NOT NULL, 
	name TEXT, 
	board TEXT NOT NULL, 
	start TEXT, 
	clock_seconds DOUBLE, 
	clock_increment DOUBLE, 
	salt TEXT NOT NULL, 
	key_hash TEXT NOT NULL, 
	host_hash TEXT NOT NULL, 
	event INTEGER NOT NULL, 
	event_ends_at DOUBLE NOT NULL, 
	version INTEGER NOT NULL, 
	updated_at DOUBLE NOT NULL, 
	PRIMARY KEY (id), 
	CONSTRAINT one_room_a_key UNIQUE (key_hash)
);
INSERT INTO "rooms" VALUES('22b9ec280676b6cb7eb0','Club night','{"game":"boxes","rows":2,"cols":2,"rules":"classic","wild":null}',NULL,300.0,2.0,'ekIZj0i019L9TbFSYQ5DHJlCjFX4QVTqi2il1XF0kfg','b3432d613f488ca975d14a316a52eb2ae5af7859c4275b45c18f37a36fcdd5b8','3de74420663c359ddec8649df7b3329eab9e7879327edbd00a1645b09163f4b1',1,1.79872215092898774142e+09,12,1.79872215103064918523e+09);
CREATE TABLE uptime (
	seconds DOUBLE NOT NULL, 
	as_of DOUBLE NOT NULL
);
INSERT INTO "uptime" VALUES(0.0,1.79872215090361666682e+09);
CREATE INDEX computer_queue ON games (computer_due_at) WHERE computer_due_at IS NOT NULL;
CREATE INDEX running_clocks ON games (clock_runs) WHERE clock_runs = 1;
CREATE INDEX seekers ON members (room_id) WHERE seeking_since IS NOT NULL;
CREATE INDEX watched_pairings ON pairings (is_watched) WHERE is_watched = 1;
COMMIT;
