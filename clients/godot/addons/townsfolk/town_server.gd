class_name TownServer
extends Node
## [code]townsfolk serve[/code] as the game's child. It saves and ends when this node leaves
## the tree, and when the game ends in any other way.

## The address is empty if it could not start, and the reason is then in the output log.
signal started(address: String)

var _pipes := {}
var _reader := Thread.new()


func _exit_tree() -> void:
	if _reader.is_started():
		_pipes["stdio"].close()
		_reader.wait_to_finish()


## Gives what [signal started] does. The paths are the system's, not res:// or user://.
func start(python: String, world: String, options := PackedStringArray()) -> String:
	var command := PackedStringArray(["-P", "-m", "townsfolk", "serve", world, "--child"])
	_pipes = OS.execute_with_pipe(python, command + options)
	if _pipes.is_empty():
		return ""
	_reader.start(_read)
	return await started


func _read() -> void:
	var line: String = _pipes["stdio"].get_line()
	_announce.call_deferred(JSON.parse_string(line)["address"] if line.begins_with("{") else "")
	# A pipe that nobody reads fills up, and would then stop the server.
	var notices: FileAccess = _pipes["stderr"]
	while notices.get_error() == OK:
		print(notices.get_line())


func _announce(address: String) -> void:
	started.emit(address)
