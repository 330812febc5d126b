#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;

namespace Townsfolk
{
    using Goods = IReadOnlyDictionary<string, int>;

    /// <summary>One player. <see cref="GameClient.JoinAsync"/> gives one, and so does a kept token.</summary>
    public sealed class PlayerClient : TownClient
    {
        public PlayerClient(string origin, string token) : base(origin, token) { }

        /// <summary>If it has just joined: its cursor, and an <c>account</c> of what changed while it was away.</summary>
        public Outcome? Joined { get; internal set; }

        /// <summary>Its place, goods and debts, and who is there at what prices.</summary>
        public Task<Json> LookAsync() => GetAsync("me");

        /// <summary>Any intent: <c>IntendAsync("enter", ("place", "Forge"))</c>.</summary>
        public Task<Outcome> IntendAsync(string kind, params (string Name, object? Value)[] fields) =>
            PostAsync("me/intents", fields.Prepend(("kind", kind)).ToArray());

        /// <summary>Walks there, and looks around on arriving. It throws if refused.</summary>
        public async Task<Json> GoAsync(string place, CancellationToken cancel = default)
        {
            var cursor = (await IntendAsync("go", ("place", place))).OrThrow().Cursor;
            Json seen;
            while ((string?)(seen = await LookAsync())["state"] == "walking")
                cursor = (long)(await PollAsync(cursor, PollSeconds, cancel))["cursor"];
            return seen;
        }

        /// <summary>The resident's reply. It throws if refused, or if a save is loaded first.</summary>
        /// <param name="to">Null speaks to the whole room, and gives its first reply.</param>
        /// <param name="onWords">Is given all of the reply so far, whenever that changes.</param>
        public async Task<string> SayAsync(
            string? to, string text, Action<string>? onWords = null, CancellationToken cancel = default)
        {
            var said = (await IntendAsync("say", ("to", to), ("text", text))).OrThrow();
            var (number, reply) = ((string?)said.Data["reply"], "");
            if (number is null) return reply;
            await FollowAsync(said.Cursor, heard =>
            {
                if (heard.Kind == "loaded")
                    throw new TownsfolkException("A save was loaded before the reply came.", 200, "loaded");
                if ((string?)heard["reply"] != number) return true;
                reply = heard.Text ?? "";
                onWords?.Invoke(reply);
                return heard.Kind != "reply";
            }, cancel);
            return reply;
        }

        public Task<Outcome> GiveAsync(string to, Goods goods) =>
            IntendAsync("give", ("to", to), ("goods", Lot(goods)));

        /// <param name="dueInHours">With this it is on credit, and <paramref name="give"/> is only promised.</param>
        public Task<Outcome> TradeAsync(string to, Goods give, Goods take, double? dueInHours = null) =>
            IntendAsync("trade", ("to", to), ("give", Lot(give)), ("take", Lot(take)), ("due_in_hours", dueInHours));

        public Task<Outcome> LeaveAsync() => IntendAsync("leave");

        private static Dictionary<string, int> Lot(Goods goods) => new Dictionary<string, int>(goods);
    }
}
