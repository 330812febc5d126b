# Plays the example's scene by its controls, and prints what it then shows.
extends SceneTree

var scene


func _initialize():
	scene = load("res://village.tscn").instance()
	root.add_child(scene)
	play()


func play():
	yield(self, "idle_frame")
	scene.get_node("Join/Name").text = "Agnes"
	scene.get_node("Join/Enter").emit_signal("pressed")
	yield(until("Log", "Choose another"), "completed")
	scene.get_node("Join/Name").text = "Zoë"
	scene.get_node("Join/Enter").emit_signal("pressed")
	yield(until("Status", "At Market Cross, with 80 pence"), "completed")

	var places = scene.get_node("Places")
	for index in places.get_item_count():
		if places.get_item_text(index) == "Forge":
			places.emit_signal("item_selected", index)
	yield(until("Status", "At Forge"), "completed")
	print("near: ", scene.get_node("Near/People").get_item_text(0))

	scene.get_node("Say").emit_signal("text_entered", "[b]A fine day[/b]")
	yield(until("Speaking", "think"), "completed")
	print("so far: ", scene.get_node("Speaking").text)
	# The rest is said while the stream is broken, and must still arrive.
	scene.get_node("Townsfolk")._socket.disconnect_from_host()
	var go_on = File.new()
	go_on.open(OS.get_environment("GO_ON"), File.WRITE)
	go_on.close()
	yield(until("Log", "weather"), "completed")

	print("offer: ", scene.get_node("Near/Offers").get_item_text(0))
	scene.get_node("Near/Offers").emit_signal("item_activated", 0)
	yield(until("Status", "1 tools"), "completed")
	yield(until("Log", "bought"), "completed")
	print(scene.get_node("Log").text)
	yield(scene.get_node("Townsfolk").leave(), "completed")
	quit()


func until(control, text):
	var deadline = OS.get_ticks_msec() + 20000
	yield(self, "idle_frame")
	while not text in scene.get_node(control).text:
		if OS.get_ticks_msec() > deadline:
			printerr("No '%s' in %s: %s" % [text, control, scene.get_node(control).text])
			quit(1)
		yield(self, "idle_frame")
