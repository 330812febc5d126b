# One player in a town that `townsfolk serve` is running. Add it to any scene as a Node.
#
# Every call is a coroutine: `var outcome = yield(town.go("Forge"), "completed")`.
# It gives the API's answer, or {"accepted": false, "error": ..., "words": ...} if there was none.
extends Node

# A reply as far as it has come. Each replaces the last, until an event of kind "reply" ends it.
signal words(reply, who, text)
# Something that the player sees or hears: "reply", "said", "arrived", "left" or "deed".
signal event(event)

const ATTEMPTS = 3
const RETRY_SECONDS = 1.0
const TIMEOUT_SECONDS = 10

var token = ""
var _origin = ""
var _cursor = 0
var _socket = WebSocketClient.new()
var _random = RandomNumberGenerator.new()


func _ready():
	_random.randomize()
	_socket.connect("connection_established", self, "_greet")
	_socket.connect("data_received", self, "_hear")
	_socket.connect("connection_closed", self, "_listen_again")
	_socket.connect("connection_error", self, "_listen_again")


func _process(_delta):
	_socket.poll()


# `address` is what `serve` prints. It holds the game's key, so a game with players whom it does
# not trust joins them on its own server, and hands each only its token, for `resume`.
func join(address, player_name):
	var parts = address.strip_edges().split("/?token=")
	var key = parts[1] if parts.size() > 1 else ""
	_origin = parts[0].trim_suffix("/")
	var joined = yield(_request("players", {"name": player_name}, key), "completed")
	if joined.accepted:
		resume(_origin, joined.token, int(joined.cursor))
	return joined


# Go on as a player who has joined. Events come from after `cursor`.
func resume(origin, player_token, cursor):
	_origin = origin
	token = player_token
	_cursor = cursor
	_listen()


# The town's money, goods, places and offices.
func town():
	return _request("town", null, token)


# The player's place, inventory and debts, and who is near, with their prices.
func look():
	return _request("me", null, token)


func go(place):
	return intend({"kind": "go", "place": place})


func say(to, text):
	return intend({"kind": "say", "to": to, "text": text})


func give(to, goods):
	return intend({"kind": "give", "to": to, "goods": goods})


# With `due_in_hours` it is on credit, and `gives` is only promised.
func trade(to, gives, takes, due_in_hours = null):
	var terms = {"to": to, "give": gives, "take": takes, "due_in_hours": due_in_hours}
	terms.kind = "trade"
	return intend(terms)


func leave():
	var outcome = yield(intend({"kind": "leave"}), "completed")
	if outcome.accepted:
		token = ""
		_socket.disconnect_from_host()
	return outcome


func intend(intent):
	return _request("me/intents", intent, token)


func _request(route, body, bearer):
	var headers = ["Authorization: Bearer " + bearer, "Content-Type: application/json"]
	# Every attempt bears the same key, so a trade whose answer was lost is not made twice.
	headers.append("Idempotency-Key: %x-%x" % [_random.randi(), _random.randi()])
	var answer
	for attempt in ATTEMPTS:
		if attempt > 0:
			yield(get_tree().create_timer(RETRY_SECONDS), "timeout")
		answer = yield(_send(route, headers, body), "completed")
		if not answer.status in [0, 429, 503]:
			break
	if answer.status == 200:
		return answer.json
	var error = answer.json.get("error", "The town cannot be reached.")
	return {"accepted": false, "error": error, "words": error}


# Its status is 0 if nothing came back.
func _send(route, headers, body):
	var http = HTTPRequest.new()
	http.timeout = TIMEOUT_SECONDS
	add_child(http)
	var method = HTTPClient.METHOD_POST if body else HTTPClient.METHOD_GET
	var text = to_json(body) if body else ""
	var answer = {"status": 0, "json": {}}
	if http.request(_origin + "/v1/" + route, headers, true, method, text) == OK:
		var response = yield(http, "request_completed")
		var json = response[3].get_string_from_utf8()
		if response[0] == HTTPRequest.RESULT_SUCCESS and json.begins_with("{"):
			answer = {"status": response[1], "json": parse_json(json)}
	else:
		# The caller is waiting for a coroutine.
		yield(get_tree(), "idle_frame")
	http.queue_free()
	return answer


func _listen():
	var idle = _socket.get_connection_status() == WebSocketClient.CONNECTION_DISCONNECTED
	if token and idle:
		_socket.connect_to_url("ws" + _origin.trim_prefix("http") + "/v1/stream")


func _listen_again(_was_clean = false):
	get_tree().create_timer(RETRY_SECONDS).connect("timeout", self, "_listen")


func _greet(_protocol):
	var peer = _socket.get_peer(1)
	peer.set_write_mode(WebSocketPeer.WRITE_MODE_TEXT)
	peer.put_packet(to_json({"token": token, "after": _cursor}).to_utf8())


func _hear():
	var message = parse_json(_socket.get_peer(1).get_packet().get_string_from_utf8())
	if message.kind == "words":
		emit_signal("words", int(message.reply), message.who, message.text)
	elif message.kind != "ready":
		_cursor = int(message.cursor)
		emit_signal("event", message)
