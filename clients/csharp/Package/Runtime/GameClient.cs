#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Net.Http;
using System.Threading.Tasks;

namespace Townsfolk
{
    /// <summary>The holder of the game's key. It joins players, reports, and rules time.</summary>
    public sealed class GameClient : TownClient
    {
        /// <param name="address">What <c>townsfolk serve</c> printed, or <see cref="TownServer.Address"/>.</param>
        /// <param name="key">Needed only if the address does not hold it.</param>
        public GameClient(string address, string? key = null) : base(address, key) { }

        /// <summary>A client for this player, who is new or has come back. It throws if refused.</summary>
        public async Task<PlayerClient> JoinAsync(string name, string? place = null)
        {
            var joined = (await PostAsync("players", ("name", name), ("place", place))).OrThrow();
            return new PlayerClient(Origin, joined.Data["token"].ToString()) { Joined = joined };
        }

        public Task<Json> ResidentAsync(string name) => GetAsync($"residents/{Uri.EscapeDataString(name)}");

        /// <summary>The flags, the game's actions, and those that await an outcome.</summary>
        public Task<Json> QuestsAsync() => GetAsync("quests");

        /// <summary>Any report: <c>ReportAsync("died", ("who", "Brand"))</c>.</summary>
        public Task<Outcome> ReportAsync(string kind, params (string Name, object? Value)[] fields) =>
            PostAsync("reports", fields.Prepend(("kind", kind)).ToArray());

        /// <summary>How it went, for an event of the kind <c>action</c>.</summary>
        public Task<Outcome> ReportOutcomeAsync(TownEvent action, bool done, string? text = null) =>
            ReportAsync("outcome", ("id", action["id"]), ("done", done), ("text", text));

        /// <param name="value">A bool, a whole number or a string. The default is true.</param>
        public Task<Outcome> SetFlagAsync(string name, object? value = null) =>
            ReportAsync("flag", ("name", name), ("value", value ?? true));

        /// <summary>The clock stands still, and residents still answer players.</summary>
        public Task<Outcome> PauseAsync() => PostAsync("clock", ("paused", true));

        public Task<Outcome> ResumeAsync() => PostAsync("clock", ("paused", false));

        public Task<Outcome> SetSpeedAsync(double timesRealTime) => PostAsync("clock", ("speed", timesRealTime));

        /// <summary>It replaces any save of that name.</summary>
        public async Task<Save> SaveAsync(string name) => new Save((await PostAsync("saves", ("name", name))).Data);

        /// <summary>The latest first.</summary>
        public async Task<IReadOnlyList<Save>> SavesAsync() =>
            (await GetAsync("saves"))["saves"].Items.Select(save => new Save(save)).ToList();

        /// <summary>Everyone then hears the event <c>loaded</c>. Tokens and cursors stay good.</summary>
        public Task<Outcome> LoadAsync(string name) => PostAsync($"saves/{Uri.EscapeDataString(name)}/load");

        public Task DeleteSaveAsync(string name) =>
            SendAsync(HttpMethod.Delete, $"saves/{Uri.EscapeDataString(name)}", null, default);
    }
}
