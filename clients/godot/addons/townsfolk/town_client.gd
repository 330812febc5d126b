class_name TownClient
extends Node
## A served town, as the game or as one player. Await each call.
##
## A call gives the API's answer. A bad request, or a server that does not answer, gives
## [code]{"accepted": false, "error": ..., "words": ...}[/code].

## Each event after the cursor given to [method listen], once and in order.
signal heard(event: Dictionary)
## A reply as far as it has come. Each replaces the last, until the event "reply" ends it.
signal words(reply: int, who: String, text: String)
## Listening has ended, because the server no longer answers.
signal lost(error: String)

const TRIES := 6
const POLL_SECONDS := 20

var origin := ""
var token := ""
var _listenings := 0


## Takes the address that the server printed, or its origin and a player's token.
func open(address: String, player_token := "") -> void:
	address = address.strip_edges()
	origin = address.get_slice("?", 0).trim_suffix("/")
	token = address.get_slice("token=", 1) if player_token.is_empty() else player_token


## Emits [signal heard] and [signal words] until it is called again or the node leaves the tree.
func listen(after: int) -> void:
	_listenings += 1
	var this := _listenings
	while is_inside_tree():
		var news := await request("events?after=%d&wait=%d" % [after, POLL_SECONDS])
		if this != _listenings:
			return
		if news.has("error"):
			lost.emit(news["error"])
			return
		after = news["cursor"]
		for event in news["events"]:
			heard.emit(event)
		for so_far in news["words"]:
			words.emit(so_far["reply"], so_far["who"], so_far["text"])


## For the game. If the player is accepted, [param player] becomes it and begins to listen.
func join(player: TownClient, player_name: String, place: Variant = null) -> Dictionary:
	var joined := await request("players", {"name": player_name, "place": place})
	if joined["accepted"]:
		player.open(origin, joined["token"])
		player.listen(joined["cursor"])
	return joined


## For the game: [code]report("flag", {"name": "gate_open"})[/code].
func report(kind: String, fields := {}) -> Dictionary:
	return await request("reports", fields.merged({"kind": kind}))


## For the game: [code]{"paused": true}[/code], or [code]{"speed": 60}[/code].
func set_clock(fields: Dictionary) -> Dictionary:
	return await request("clock", fields)


func save_game(slot: String) -> Dictionary:
	return await request("saves", {"name": slot})


func load_game(slot: String) -> Dictionary:
	return await request("saves/%s/load" % slot.uri_encode(), {})


## For a player: its place and goods, and who is there.
func look() -> Dictionary:
	return await request("me")


## For a player: [code]intend("say", {"to": "Brand", "text": "Good day!"})[/code].
func intend(kind: String, fields := {}) -> Dictionary:
	return await request("me/intents", fields.merged({"kind": kind}))


## Any route under /v1/. With a body it is a POST.
func request(route: String, body: Variant = null) -> Dictionary:
	# Every try bears the same key, so a write whose answer was lost is made once.
	var key := Crypto.new().generate_random_bytes(16).hex_encode()
	var headers := PackedStringArray(
		[
			"Authorization: Bearer " + token,
			"Content-Type: application/json",
			"Idempotency-Key: " + key,
		]
	)
	var error := "The town cannot be reached."
	for tries in TRIES:
		if tries > 0:
			await get_tree().create_timer(0.1 * pow(2, tries), true, false, true).timeout
		var sent := await _send(route, headers, body)
		if sent["status"] == 200:
			return sent["answer"]
		error = sent["answer"].get("error", error)
		if sent["status"] not in [0, 429, 503]:
			break
	return {"accepted": false, "error": error, "words": error}


## The status is 0 if nothing came back.
func _send(route: String, headers: PackedStringArray, body: Variant) -> Dictionary:
	var http := HTTPRequest.new()
	http.timeout = 2 * POLL_SECONDS
	# A game saves and loads from its pause menu.
	http.process_mode = Node.PROCESS_MODE_ALWAYS
	add_child(http)
	var method := HTTPClient.METHOD_GET if body == null else HTTPClient.METHOD_POST
	var text := "" if body == null else JSON.stringify(body)
	var sent := {"status": 0, "answer": {}}
	if http.request(origin + "/v1/" + route, headers, method, text) == OK:
		var response: Array = await http.request_completed
		var json := JSON.new()
		if json.parse(response[3].get_string_from_utf8()) == OK and json.data is Dictionary:
			sent = {"status": response[1], "answer": _with_integers(json.data)}
	http.queue_free()
	return sent


## Godot reads every number as a float, and the API refuses 7.0 where it gave 7.
func _with_integers(value: Variant) -> Variant:
	if value is Dictionary:
		for field in value.keys():
			value[field] = _with_integers(value[field])
	elif value is Array:
		return value.map(_with_integers)
	elif value is float and value == floorf(value):
		return int(value)
	return value
