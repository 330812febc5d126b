# Join a town, see who is near, talk, and trade.
extends VBoxContainer

var _money = ""
var _people = []
var _offers = []
var _held = {}

onready var _town = $Townsfolk


func _ready():
	$Join/Address.text = OS.get_environment("TOWNSFOLK_ADDRESS")
	_town.connect("words", self, "_on_words")
	_town.connect("event", self, "_on_event")
	$Join/Enter.connect("pressed", self, "_enter")
	$Places.connect("item_selected", self, "_go")
	$Near/People.connect("item_selected", self, "_show_offers")
	$Near/Offers.connect("item_activated", self, "_trade")
	$Say.connect("text_entered", self, "_say")
	# Prices change without an event.
	$Glance.connect("timeout", self, "_look")


func _enter():
	var joined = yield(_town.join($Join/Address.text, $Join/Name.text), "completed")
	if not _went_through(joined):
		return
	for change in joined.account:
		_write(change)
	var town = yield(_town.town(), "completed")
	if not _went_through(town):
		return
	_money = town.money
	for place in town.places:
		$Places.add_item(place.name)
	$Join.hide()
	$Glance.start()
	_look()


func _look():
	var seen = yield(_town.look(), "completed")
	if seen.has("error"):
		$Status.text = seen.error
		return
	var goods = PoolStringArray()
	for good in seen.inventory:
		goods.append("%d %s" % [seen.inventory[good], good])
	var where = "On the way to" if seen.state == "walking" else "At"
	$Status.text = "%s %s, with %s" % [where, seen.place, goods.join(", ")]
	for index in $Places.get_item_count():
		if $Places.get_item_text(index) == seen.place:
			$Places.select(index)
	# Lists that were made anew at each glance would lose the player's place in them.
	if to_json([seen.people, seen.inventory]) != to_json([_people, _held]):
		_held = seen.inventory
		_show_people(seen.people)


func _show_people(people):
	var before = _company()
	_people = people
	$Near/People.clear()
	for index in people.size():
		$Near/People.add_item("%s, %s" % [people[index].name, people[index].activity])
		if index == 0 or (before and people[index].name == before.name):
			$Near/People.select(index)
	_show_offers()


func _company():
	var chosen = $Near/People.get_selected_items()
	return _people[chosen[0]] if chosen.size() else null


func _show_offers(_index = 0):
	var person = _company()
	_offers = []
	$Near/Offers.clear()
	if not person:
		return
	for good in person.sells:
		var price = person.sells[good].price
		_offers.append([person.name, {_money: price}, {good: 1}])
		$Near/Offers.add_item("Buy %s for %d %s" % [good, price, _money])
	for good in person.buys:
		if _held.get(good, 0) > 0:
			var price = person.buys[good].price
			_offers.append([person.name, {good: 1}, {_money: price}])
			$Near/Offers.add_item("Sell %s for %d %s" % [good, price, _money])


func _go(index):
	_went_through(yield(_town.go($Places.get_item_text(index)), "completed"))
	_look()


func _trade(index):
	var offer = _offers[index]
	_went_through(yield(_town.trade(offer[0], offer[1], offer[2]), "completed"))


func _say(text):
	var person = _company()
	if not person:
		_write("Nobody is here.")
		return
	_write("You: " + text)
	$Say.clear()
	_went_through(yield(_town.say(person.name, text), "completed"))


func _on_words(_reply, who, text):
	$Speaking.text = "%s: %s..." % [who, text]


func _on_event(event):
	match event.kind:
		"reply", "said":
			$Speaking.text = ""
			_write("%s: %s" % [event.who, event.text])
		"deed":
			_write(event.text)
	_look()


func _went_through(answer):
	if not answer.get("accepted", true):
		_write(answer.words)
	return answer.get("accepted", true)


# As plain text: what a model or a player wrote must never be read as BBCode.
func _write(line):
	$Log.add_text(line + "\n")
