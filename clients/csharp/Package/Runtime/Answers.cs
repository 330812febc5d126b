#nullable enable
using System;

namespace Townsfolk
{
    /// <summary>What came of a write. If it was not accepted, nothing changed.</summary>
    public sealed class Outcome
    {
        internal Outcome(Json data) => Data = data;

        public Json Data { get; }
        public bool Accepted => (bool)Data["accepted"];

        /// <summary>Why not, as one of the API's fixed words, such as <c>too_little</c>.</summary>
        public string? Reason => (string?)Data["reason"];

        /// <summary>What happened, or why it did not, as a sentence.</summary>
        public string? Words => (string?)Data["words"];

        public DateTime Time => (DateTime)Data["time"];

        /// <summary>Whatever comes of it is among the events after this.</summary>
        public long Cursor => (long)Data["cursor"];

        internal Outcome OrThrow() => Accepted ? this : throw new TownsfolkException(Words ?? "", 200, Reason);
    }

    /// <summary>Something that happened in the town. Its other fields depend on its kind.</summary>
    public sealed class TownEvent
    {
        internal TownEvent(Json data) => Data = data;

        public Json Data { get; }
        public Json this[string field] => Data[field];
        public string Kind => Data["kind"].ToString();

        /// <summary>It is 0 for <c>words</c>, which are a reply as far as it has come.</summary>
        public long Cursor => (long)Data["cursor"];

        public DateTime Time => (DateTime)Data["time"];
        public string? Who => (string?)Data["who"];
        public string? Text => (string?)Data["text"];

        public override string ToString() => Data.ToString();
    }

    public sealed class Save
    {
        private readonly Json data;

        internal Save(Json data) => this.data = data;

        public string Name => data["name"].ToString();

        /// <summary>The game time that it holds.</summary>
        public DateTime Time => (DateTime)data["time"];

        /// <summary>When its file was written, in UTC.</summary>
        public DateTime Saved => (DateTime)data["saved"];

        /// <summary>Its path, on the server's machine.</summary>
        public string File => data["file"].ToString();
    }

    public sealed class TownsfolkException : Exception
    {
        internal TownsfolkException(string message, int status = 0, string? reason = null)
            : base(message) => (Status, Reason) = (status, reason);

        /// <summary>HTTP's, or 0 if no answer came.</summary>
        public int Status { get; }

        /// <summary>If the town itself refused: as <see cref="Outcome.Reason"/>.</summary>
        public string? Reason { get; }
    }
}
