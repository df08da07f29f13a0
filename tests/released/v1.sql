BEGIN TRANSACTION;
CREATE TABLE doublecross_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT doublecross_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "doublecross_version" VALUES('0001');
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
INSERT INTO "events" VALUES('4a61ce9ff857d07579b7',1,'join',2,NULL,'{"seat": 2, "name": null}');
INSERT INTO "events" VALUES('4a61ce9ff857d07579b7',2,'move',1,'0','{"ply":1,"player":2,"scores":[0,0],"decided_at":null,"is_over":false,"winner":null,"reason":null,"winning_line":null,"move":[0,0,0,1],"mover":1,"gained":0,"closed":[]}');
INSERT INTO "events" VALUES('4a61ce9ff857d07579b7',3,'move',2,'1','{"ply":2,"player":1,"scores":[0,0],"decided_at":null,"is_over":false,"winner":null,"reason":null,"winning_line":null,"move":[0,0,1,0],"mover":2,"gained":0,"closed":[]}');
INSERT INTO "events" VALUES('4a61ce9ff857d07579b7',4,'move',1,'2','{"ply":3,"player":2,"scores":[0,0],"decided_at":null,"is_over":false,"winner":null,"reason":null,"winning_line":null,"move":[1,0,1,1],"mover":1,"gained":0,"closed":[]}');
INSERT INTO "events" VALUES('4a61ce9ff857d07579b7',5,'move',2,'3','{"ply":4,"player":2,"scores":[0,1],"decided_at":4,"is_over":true,"winner":2,"reason":null,"winning_line":null,"move":[0,1,1,1],"mover":2,"gained":1,"closed":[[0,0]]}');
INSERT INTO "events" VALUES('4a61ce9ff857d07579b7',6,'rematch',1,NULL,'{"id": "9e5805eb87643a7e0f46"}');
INSERT INTO "events" VALUES('661642ce791055ddbc94',1,'move',1,'a','{"ply":1,"player":2,"scores":null,"decided_at":null,"is_over":false,"winner":null,"reason":null,"winning_line":null,"move":[0,0],"mover":1,"gained":0,"closed":[]}');
INSERT INTO "events" VALUES('661642ce791055ddbc94',2,'resign',1,NULL,'{"ply":1,"player":2,"scores":null,"decided_at":null,"is_over":true,"winner":2,"reason":"resignation","winning_line":null}');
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
	updated_at DOUBLE NOT NULL, 
	PRIMARY KEY (id), 
	CONSTRAINT one_game_a_key UNIQUE (key_hash)
);
INSERT INTO "games" VALUES('4a61ce9ff857d07579b7','{"game":"boxes","rows":2,"cols":2,"rules":"classic","wild":null}','CpIETBuopA9whlKUUdQfLZ0-OUMfkVXE8ai5bXvCcLA','6ade55e608ce57de8080da47a86445d4dbdb97143bc2960eb4975c13d3667ad3','5efa29ba3275f7f65d91f258cd1e3443f543838683304e521cf30f0bea9bccd7','57adee552bf10f528ac55f7f799838a8cf3d6eab069419fe87dc57e2ead34d9c','e69fc285cd31c278b0a5f48d1c18702aefd1aecc486c0f66a69e9298728ce79b','13cca99e23c2fe02faadd571221fbb8379eb024c9d2c27b5d9c3b3796249fb19','Zoë',NULL,NULL,NULL,NULL,6,1,NULL,'9e5805eb87643a7e0f46',1.79819499516056633e+09);
INSERT INTO "games" VALUES('9e5805eb87643a7e0f46','{"game":"boxes","rows":2,"cols":2,"rules":"classic","wild":null}','lgm6I8lQ298EJeDSyOom70Hs8EOvrKZicB6LFy9_cMk',NULL,NULL,NULL,NULL,'6edd5db10916979ca957f638c30feb33716f5a6d7629f596128bb68636598a12',NULL,'Zoë',NULL,NULL,NULL,0,0,NULL,NULL,1.79819499516083240514e+09);
INSERT INTO "games" VALUES('661642ce791055ddbc94','{"game":"tomek","rows":null,"cols":null,"rules":null,"wild":[1,2]}','CoValWhz7QbdJkdkiRSyszwAExycOFXEQ4fQCNY6Oj0','89d15d9cf02cd2802357c448ff52647052fec91119ad713561e87d82b341fd9c','6e1007cf0ae92fd5685f655c0471a731e3696d49eaefdfef27a1beb9a20afb7e','4f77faffe50e736b5cc3ae7393914d039edc4b7b2bfa41550e9e54ad742ae114','93932fa70860cd96a7f27dd12781f7527f8eca290429e718c5efe8b1f5cefece',NULL,NULL,NULL,NULL,NULL,NULL,2,1,1,NULL,1.79819499517619466781e+09);
INSERT INTO "games" VALUES('99b27bfe51a2557d8d38','{"game":"boxes","rows":6,"cols":6,"rules":"alternate","wild":null}','o9ZehSVNCZcrwesRkq5Wq42O1RO8kwlj7gMZdUc9csE','0e66c0cd80e516f758ebd3f4b9ef814aa8dcb5d45eebe6878e037f3fd69bcb6c','8032e89e2b1f1b1ef7a59c68d534717e02ccd600c5be6fdaefc646731e1e94df',NULL,NULL,'eab7e51442056aa5017c32fbede6b68c5dc1867f285942f34549588d3f1cca72',NULL,NULL,1,'expert',1.79819499518107795712e+09,0,0,NULL,NULL,1.79819499518107795712e+09);
CREATE INDEX computer_queue ON games (computer_due_at) WHERE computer_due_at IS NOT NULL;
COMMIT;
