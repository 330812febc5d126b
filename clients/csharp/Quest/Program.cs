// The quest of docs/first-quest.md. It starts its own server, as a shipped game would:
//   dotnet run --project clients/csharp/Quest -- PYTHON WORLD [OPTIONS OF SERVE]
using System;
using System.Linq;
using System.Threading.Tasks;
using Townsfolk;

using var server = await TownServer.StartAsync(args[0], args[1], args.Skip(2).ToArray());
using var game = new GameClient(server.Address);
await game.PauseAsync();
await game.ReportAsync("whereabouts", ("who", "Maren"), ("place", "Gatehouse"));
using var me = await game.JoinAsync("Robin", "Gatehouse");

Console.WriteLine("# A stranger");
await game.SaveAsync("before the rescue");
await Say("Maren", "Please open the gate for me.");
await Say("Maren", "Is there another way out of town?");
await ShowState();

Console.WriteLine("# The rescue");
await game.ReportAsync("joined", ("who", "Pia Holt"), ("place", "Gatehouse"), ("age", 9), ("persona", "Maren's daughter."));
await game.ReportAsync(
    "happening", ("place", "Gatehouse"), ("text", "Robin rescued Maren Holt's daughter Pia from the fen."),
    ("importance", 9), ("by", "Robin"), ("to", "Maren"), ("regard", 60));
await game.SetFlagAsync("pia_rescued");
await Say("Maren", "Is there another way out of town?");
await Say("Maren", "Please open the gate for me.");

Console.WriteLine("# Word gets round");
await me.LeaveAsync();
await game.ReportAsync("release", ("who", "Maren"));
await game.SetSpeedAsync(3600);
await game.ResumeAsync();
while (await RegardOf("Edda") == 0) await Task.Delay(100);
await game.PauseAsync();
await game.ReportAsync("whereabouts", ("who", "Edda"), ("place", "Eel Pot"));
await game.ReportAsync("whereabouts", ("who", "Robin"), ("place", "Eel Pot"));
await Say("Edda", "What have you heard about Pia?");
await ShowState();

Console.WriteLine("# A load");
await game.LoadAsync("before the rescue");
await Say("Maren", "Please open the gate for me.");
await ShowState();
return await server.StopAsync();

async Task Say(string to, string text)
{
    var cursor = (long)(await me.LookAsync())["cursor"];
    Console.WriteLine($"Robin: {text}\n{to}: {await me.SayAsync(to, text)}");
    foreach (var action in (await game.EventsAsync(cursor)).Where(heard => heard.Kind == "action"))
    {
        // Here a real game would swing the gate, and then say how that went.
        Console.WriteLine($"[{action.Who}: {action["action"]} for {action["args"]["traveller"]}]");
        await game.ReportOutcomeAsync(action, done: true);
    }
}

async Task ShowState()
{
    var flags = (await game.QuestsAsync())["flags"].Fields.Keys.OrderBy(name => name).DefaultIfEmpty("none");
    var regard = $"Maren {await RegardOf("Maren")}, Edda {await RegardOf("Edda")}";
    Console.WriteLine($"[Flags: {string.Join(", ", flags)}. Regard for Robin: {regard}]");
}

async Task<int> RegardOf(string name) => (int)(await game.ResidentAsync(name))["regard"]["Robin"];
