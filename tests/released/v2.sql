BEGIN TRANSACTION;
CREATE TABLE doublecross_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT doublecross_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "doublecross_version" VALUES('0002');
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
INSERT INTO "events" VALUES('597070241869f3182717',1,'move',1,'1','{"ply":1,"player":2,"scores":[0,0],"decided_at":null,"is_over":false,"winner":null,"reason":null,"winning_line":null,"move":[0,1,1,1],"mover":1,"gained":0,"closed":[]}');
INSERT INTO "events" VALUES('597070241869f3182717',2,'move',2,NULL,'{"ply":2,"player":2,"scores":[0,1],"decided_at":2,"is_over":true,"winner":2,"reason":null,"winning_line":null,"move":[1,0,1,1],"mover":2,"gained":1,"closed":[[0,0]]}');
INSERT INTO "events" VALUES('597070241869f3182717',3,'undo',1,'undo	1','{"ply":0}');
INSERT INTO "events" VALUES('597070241869f3182717',4,'move',1,'2','{"ply":1,"player":2,"scores":[0,0],"decided_at":null,"is_over":false,"winner":null,"reason":null,"winning_line":null,"move":[1,0,1,1],"mover":1,"gained":0,"closed":[]}');
INSERT INTO "events" VALUES('597070241869f3182717',5,'move',2,NULL,'{"ply":2,"player":2,"scores":[0,1],"decided_at":2,"is_over":true,"winner":2,"reason":null,"winning_line":null,"move":[0,1,1,1],"mover":2,"gained":1,"closed":[[0,0]]}');
INSERT INTO "events" VALUES('0c7253ae12e966e6e084',1,'join',2,NULL,'{"seat": 2, "name": "Bo"}');
INSERT INTO "events" VALUES('0c7253ae12e966e6e084',2,'resign',1,NULL,'{"ply":0,"player":1,"scores":null,"decided_at":null,"is_over":true,"winner":2,"reason":"resignation","winning_line":null}');
INSERT INTO "events" VALUES('0c7253ae12e966e6e084',3,'rematch',2,NULL,'{"id": "fd5d1229ee19dc89f098"}');
INSERT INTO "events" VALUES('fd5d1229ee19dc89f098',1,'join',2,NULL,'{"seat": 2, "name": "Ann"}');
INSERT INTO "events" VALUES('fd5d1229ee19dc89f098',2,'join',2,NULL,'{"seat": 2, "name": "Ann"}');
INSERT INTO "events" VALUES('fd5d1229ee19dc89f098',3,'resign',2,NULL,'{"ply":0,"player":1,"scores":null,"decided_at":null,"is_over":true,"winner":1,"reason":"resignation","winning_line":null}');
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
	resigned_seat INTEGER, 
	rematch_id TEXT, 
	updated_at DOUBLE NOT NULL, start TEXT, rematch_offered_by INTEGER, 
	PRIMARY KEY (id), 
	CONSTRAINT one_game_a_key UNIQUE (key_hash)
);
INSERT INTO "games" VALUES('597070241869f3182717','{"game":"boxes","rows":2,"cols":2,"rules":"classic","wild":null}','ieXRETjoeKtYbk6-UMxuizZjWehNc-CceMOp8slp6S8','b68c55ee816598fda6e0b85c66f71880c279e7eb8f0869b3ba43de2d0af7e220','05fd76d975f89ee7564e3cbd086beb2e3aed9572c5cedb59399e9ef8ad26758e',NULL,'e959ef6481cf4417fdf42d88a3296c5da6d5d3f6720b04058c630a0ba1eb30d9',NULL,'Zoë',NULL,2,'casual',NULL,5,1,NULL,NULL,1.79822965733082103731e+09,'boxes_1x1_classic_xx2_1_A',NULL);
INSERT INTO "games" VALUES('0c7253ae12e966e6e084','{"game":"tomek","rows":null,"cols":null,"rules":null,"wild":[0,3]}','LVpfEIWcRiEq756BPI3bztLYfWVv3QkyFztXgeS2pyQ','c665ac413fb09b31adbf5e1bb633a552533d799fd48162ac0dc5094e3af34234','6a6faf1e88e599162ba610a86f18cdf2fdea7266e8337fe38a94a973d2ea7ffc','e793b96612dbd0e360dd0e153b9d986f1294ee5d79c0be27ac8876d32eae660d','19ca99d4f3975b0698a63483913b93f1cba5810a0c05d07e563e43814d04dc5b','ff560b7a6bf2cd6b1d7a8678eea18351521732ffaa993acbcb2b225d9240522d','Ann','Bo',NULL,NULL,NULL,3,1,1,'fd5d1229ee19dc89f098',1.79822965746839165683e+09,'tomek_XX1TOO10_X',2);
INSERT INTO "games" VALUES('fd5d1229ee19dc89f098','{"game":"tomek","rows":null,"cols":null,"rules":null,"wild":[0,3]}','Nv1hrPm7Ubdh6e6ZEYian35d1FheJ0CCnHaEPEiwxz4',NULL,NULL,'e0984083817fcb4744c6c4633fa74f7d1213aa0bdabcb52be9d3e77867f6ffb1','bdfb3dca39f3befec6db05c82317caeca8c15fb91099737bb31bcb3f23a2a19e','5b50b0d8ad3fa28a101abc44c8a8cd7659af8e4a99a69dab87625b4309aa9ee7 2ab14cbbbb55ee841a4d2f37f25cbad8d434651ea42b4114eaf666415b886ad4','Bo','Ann',NULL,NULL,NULL,3,1,2,NULL,1.79822965751084136963e+09,'tomek_XX1TOO10_X',NULL);
INSERT INTO "games" VALUES('6a52846554314179d444','{"game":"boxes","rows":3,"cols":3,"rules":"classic","wild":null}','pMd2mKg-nzP414vneCEyeBjyclnb6I9YSbMBV-x6XXY','fe552edfa5bc7ba500757cc49fd3e1369c5b4ca98c356afa7815058bf9767120','7f4284b2dab7bef86faa4090e00ba24873586a709fd9ddf8ee7422f0762ceb63',NULL,'dbf54f30cb176e6608c6b3c38d2628530bd624fd7dfdf67eb8b2ce3499818268',NULL,NULL,NULL,2,'casual',1.79822965843376684188e+09,0,0,NULL,NULL,1.79822965843376684188e+09,'boxes_2x2_classic_x1xx1x6_A3_B',NULL);
CREATE INDEX computer_queue ON games (computer_due_at) WHERE computer_due_at IS NOT NULL;
COMMIT;
