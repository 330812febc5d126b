// What the quest leaves untried. tests/server/test_first_quest.py runs it on its market town.
using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Threading.Tasks;
using Townsfolk;

var withCommas = (CultureInfo)CultureInfo.InvariantCulture.Clone();
withCommas.NumberFormat.NumberDecimalSeparator = ",";
CultureInfo.DefaultThreadCurrentCulture = withCommas;

var json = Json.Parse(" {\"a\": [1, -2.5e1, true, null, {}], \"b\": \"\\u00e9\\n\\\"\\\\\\ud83d\\udc09\"} ");
Holds((double)json["a"][1] == -25 && (bool)json["a"][2] && json["a"][3].IsNull, "numbers and constants are read");
Holds((string)Json.Parse(json.ToString())["b"] == "é\n\"\\🐉", "text is written as it was read");
Holds(json["c"]["d"][7].IsNull && (int)json["c"] == 0, "what is missing is null");
foreach (var odd in new[] { "", "{", "[1,]", "\"a", "1 2", "<html>", new string('[', 9999) })
    await Throws<FormatException>(() => Task.FromResult(Json.Parse(odd)));

var missing = await Throws<TownsfolkException>(() => TownServer.StartAsync(args[0], "no \"such\" world.db"));
Holds(missing.Message.Contains("no \"such\" world.db: no such world"), "a server that cannot start says why");

using var server = await TownServer.StartAsync(args[0], args[1], "--speed", "0.01");
using var game = new GameClient(server.Address);
Holds((await Throws<TownsfolkException>(() => game.JoinAsync("Joan"))).Reason == "taken", "a refusal has its reason");
using var me = await game.JoinAsync("Zoë", "Bakehouse");
using var other = await game.JoinAsync("Bo", "Bakehouse");
var (heard, loaded) = (new List<TownEvent>(), new TaskCompletionSource<bool>());
var listening = me.ListenAsync(one =>
{
    heard.Add(one);
    if (one.Kind == "loaded") loaded.SetResult(true);
}, me.Joined.Cursor);

var (pence, loaf) = (new Dictionary<string, int> { ["pence"] = 9 }, new Dictionary<string, int> { ["bread"] = 1 });
Holds((await me.TradeAsync("Joan", pence, loaf)).Accepted, "a trade is made");
Holds((await me.GiveAsync("Osbert", loaf)).Reason == "not_here", "a refusal is an outcome");
const string Odd = "\"Quoted\" \\ é 🐉";
await other.SayAsync("Zoë", Odd);
var soFar = "";
Holds(await me.SayAsync("Joan", "Good day!", words => soFar = words) == soFar && soFar != "", "words end as the reply");

var save = await game.SaveAsync("slot é 1");
Holds(File.Exists(save.File) && (await game.SavesAsync()).Single().Time == save.Time, "a save is a file");
Holds((await Throws<TownsfolkException>(() => game.SaveAsync("../up"))).Status == 422, "a bad request throws");
await game.SetSpeedAsync(600.5);
Holds((double)(await me.TownAsync())["speed"] == 600.5, "numbers are sent with a point");
Holds((string)(await me.GoAsync("Mill"))["place"] == "Mill", "a walk ends");
await game.LoadAsync(save.Name);
await loaded.Task;
Holds((string)(await me.LookAsync())["place"] == "Bakehouse", "a load goes back");
Holds(heard.Single(one => one.Kind == "said").Text == Odd, "an event is heard once, as it was said");
await game.DeleteSaveAsync(save.Name);
Holds((await Throws<TownsfolkException>(() => game.LoadAsync(save.Name))).Status == 404, "a save is deleted");

me.Dispose();
await listening;
Holds(await server.StopAsync() == 0 && server.Log.Contains("is saved"), "the server ends in good order");
Console.WriteLine("All held.");

static void Holds(bool held, string claim)
{
    if (!held) throw new Exception($"It is not so that {claim}.");
}

static async Task<T> Throws<T>(Func<Task> work) where T : Exception
{
    try
    {
        await work();
    }
    catch (T error)
    {
        return error;
    }
    throw new Exception($"No {typeof(T).Name} was thrown.");
}
