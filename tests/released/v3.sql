BEGIN TRANSACTION;
CREATE TABLE doublecross_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT doublecross_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "doublecross_version" VALUES('0003');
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
INSERT INTO "events" VALUES('9c5e9d75c10b31da2179',1,'join',2,NULL,'{"seat": 2, "name": "Bo"}');
INSERT INTO "events" VALUES('9c5e9d75c10b31da2179',2,'move',1,'1','{"ply":1,"player":2,"scores":[0,0],"decided_at":null,"is_over":false,"winner":null,"reason":null,"winning_line":null,"move":[0,0,0,1],"mover":1,"gained":0,"closed":[],"clock":{"seconds":0.1,"increment":0,"remaining":[0.1,0.1],"running":null,"paused_for":0.0}}');
INSERT INTO "events" VALUES('9c5e9d75c10b31da2179',3,'move',2,'2','{"ply":2,"player":1,"scores":[0,0],"decided_at":null,"is_over":false,"winner":null,"reason":null,"winning_line":null,"move":[0,0,1,0],"mover":2,"gained":0,"closed":[],"clock":{"seconds":0.1,"increment":0,"remaining":[0.1,0.1],"running":1,"paused_for":0.0}}');
INSERT INTO "events" VALUES('9c5e9d75c10b31da2179',4,'flag',1,NULL,'{"ply":2,"player":1,"scores":[0,0],"decided_at":null,"is_over":true,"winner":2,"reason":"time","winning_line":null,"clock":{"seconds":0.1,"increment":0,"remaining":[0.0,0.1],"running":null,"paused_for":0.0}}');
INSERT INTO "events" VALUES('9c5e9d75c10b31da2179',5,'rematch',1,NULL,'{"id": "c0f4095b035d72f28c08"}');
INSERT INTO "events" VALUES('c0f4095b035d72f28c08',1,'join',1,NULL,'{"seat": 1, "name": "Bo"}');
INSERT INTO "events" VALUES('c0f4095b035d72f28c08',2,'move',1,'1','{"ply":1,"player":2,"scores":[0,0],"decided_at":null,"is_over":false,"winner":null,"reason":null,"winning_line":null,"move":[0,0,0,1],"mover":1,"gained":0,"closed":[],"clock":{"seconds":0.1,"increment":0,"remaining":[0.1,0.1],"running":null,"paused_for":0.0}}');
INSERT INTO "events" VALUES('c0f4095b035d72f28c08',3,'transfer',1,NULL,'{"seat": 1}');
INSERT INTO "events" VALUES('c0f4095b035d72f28c08',4,'takeback',1,'undo	1','{"seat":1,"offered_by":1}');
INSERT INTO "events" VALUES('974fd392d2feace2a9d8',1,'join',2,NULL,'{"seat": 2, "name": "Bo"}');
INSERT INTO "events" VALUES('974fd392d2feace2a9d8',2,'move',1,'1','{"ply":1,"player":2,"scores":[0,0],"decided_at":null,"is_over":false,"winner":null,"reason":null,"winning_line":null,"move":[0,0,0,1],"mover":1,"gained":0,"closed":[],"clock":{"seconds":3600,"increment":2,"remaining":[3600,3600],"running":null,"paused_for":0.0}}');
INSERT INTO "events" VALUES('974fd392d2feace2a9d8',3,'move',2,'2','{"ply":2,"player":1,"scores":[0,0],"decided_at":null,"is_over":false,"winner":null,"reason":null,"winning_line":null,"move":[0,0,1,0],"mover":2,"gained":0,"closed":[],"clock":{"seconds":3600,"increment":2,"remaining":[3600.0,3600],"running":1,"paused_for":0.0}}');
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
INSERT INTO "games" VALUES('9c5e9d75c10b31da2179','{"game":"boxes","rows":3,"cols":3,"rules":"classic","wild":null}','fIqHG9ddJX2Tu9c730OwHonrESGMep9ypAn-UqDg0V8','375a3b5e939de5f10f0774ca34d7bd61ad614da75c936feb947a5e877a0081cb','ec1e32936ca904743058cd3e6690445e698898bbd43931bd0ad8fa7c49f7166c','80d3856e5890b19a3ee0ba84ec3512377a43aea692be3163dee53ab59389e603','7e518e1f1f7eb9b0ec1263b73177fc51d492d312c12f787b04e90c5852af6925','edfc9a9b39d7c0a28cc1b14aaec46c1f615eb338965e765dbb05b7422c69a2fa','Zoë','Bo',NULL,NULL,NULL,5,1,1,'c0f4095b035d72f28c08',1.79872150575088024133e+09,NULL,1,'time',NULL,NULL,0.1,0.0,0.0,0.1,NULL,NULL,NULL,0,0,0,0);
INSERT INTO "games" VALUES('c0f4095b035d72f28c08','{"game":"boxes","rows":3,"cols":3,"rules":"classic","wild":null}','fufe2Q8YoVMrdtu_3YhkSInN6RW9TdoDnoRP-qU1uGg',NULL,NULL,'a1a771659b21c67133f030640811317ff8e5abb89932c465072924eff880ffed','54039083cbcd5fab94b83fc6598d747889b7c9288de21223a8cad532b7a0f126','f606a6b2bba9b41db73bbdee44ad612ef83818c21d9a00bd2560ec513497f64e','Bo','Zoë',NULL,NULL,NULL,4,0,NULL,NULL,1.79872150611499452589e+09,NULL,NULL,NULL,'7cdb57eb4f5b8705c9fecaa7f09f3063d8596e8159ab9b00e98e08a73eb70212',NULL,0.1,0.0,0.1,0.1,NULL,NULL,1,1,0,0,0);
INSERT INTO "games" VALUES('974fd392d2feace2a9d8','{"game":"boxes","rows":3,"cols":3,"rules":"classic","wild":null}','g_ql1bxutTiAHc2gwicHdpCx1Z1EAfUCvnDKSr5mEvo','32943123fbf1277a4fb192fbfbcbad622b69886af886cf3aa61b92cf0eea481f','0fbadcebcc7e09e83f5b7521a92e0ee8d1bc8fd2e666fddd4ef0e733090b2880','5c9cfa2e206366ee64662e26ccb073ae50ca498823d46438264c286c557449d3','8fa1c9d6761080a6c43d60bf999cd02f54f16bac0bc10dfa21ade1d22a7bba50','67c96e4232ed867a0706e62dc3d57bb54c7d4349d49df1cc5612c39bbbbe5729','Zoë','Bo',NULL,NULL,NULL,3,0,NULL,NULL,1.79872150639010715484e+09,NULL,NULL,NULL,NULL,NULL,3600.0,2.0,3600.0,3600.0,3.60018127012252807622e+03,1,NULL,0,0,0,1);
INSERT INTO "games" VALUES('fd787b227ba71d7501f0','{"game":"boxes","rows":3,"cols":3,"rules":"alternate","wild":null}','1nyWP71pYnQeKvQVXzsNQ3TP33W2dDxocoNoPE599DU','8254c329a92850f6d539dd376f4816ee2764517da5e0235514af433164480d7a','0d701baf32195953d120088640a04c68b03f8447e3e0b3b8411b4cfa4b958a2d',NULL,NULL,'280d50533cc22924c4753d6727ce828ecf2802afc1ab5a23c1ad148d1fed5ae5',NULL,NULL,1,'3',1.79872150678164649008e+09,0,0,NULL,NULL,1.79872150678164649008e+09,NULL,NULL,NULL,NULL,NULL,60.0,1.0,60.0,60.0,NULL,NULL,NULL,0,0,0,0);
CREATE TABLE presence (
	game_id TEXT NOT NULL, 
	seat INTEGER NOT NULL, 
	process TEXT NOT NULL, 
	expires_at DOUBLE NOT NULL, 
	PRIMARY KEY (game_id, seat, process), 
	FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE
);
CREATE TABLE uptime (
	seconds DOUBLE NOT NULL, 
	as_of DOUBLE NOT NULL
);
INSERT INTO "uptime" VALUES(1.81270122528076171875e-01,1.79872150639118719098e+09);
CREATE INDEX computer_queue ON games (computer_due_at) WHERE computer_due_at IS NOT NULL;
CREATE INDEX running_clocks ON games (clock_runs) WHERE clock_runs = 1;
COMMIT;
