#nullable enable
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;

namespace Townsfolk
{
    /// <summary>
    /// A value from the server: <c>(int)seen["inventory"]["pence"]</c>. What is missing is null,
    /// and reads as null, 0, false or an empty list.
    /// </summary>
    public readonly struct Json
    {
        // Null, a bool, a long, a double, a string, a list or a dictionary.
        internal readonly object? Value;

        internal Json(object? value) => Value = value;

        public static Json Parse(string text) => new JsonReader(text).Whole();

        public bool IsNull => Value is null;

        public Json this[string name] => Fields.TryGetValue(name, out var found) ? found : default;

        public Json this[int index] => Items.ElementAtOrDefault(index);

        public IReadOnlyList<Json> Items => Value as IReadOnlyList<Json> ?? Array.Empty<Json>();

        public IReadOnlyDictionary<string, Json> Fields =>
            Value as IReadOnlyDictionary<string, Json> ?? new Dictionary<string, Json>();

        public static explicit operator string?(Json json) => json.IsNull ? null : json.ToString();

        public static explicit operator bool(Json json) => Convert.ToBoolean(json.Value, Plain);

        public static explicit operator int(Json json) => Convert.ToInt32(json.Value, Plain);

        public static explicit operator long(Json json) => Convert.ToInt64(json.Value, Plain);

        public static explicit operator double(Json json) => Convert.ToDouble(json.Value, Plain);

        public static explicit operator DateTime(Json json) =>
            json.IsNull ? default : DateTime.Parse(json.ToString(), Plain, DateTimeStyles.AdjustToUniversal);

        /// <summary>A string's own text, and anything else as JSON.</summary>
        public override string ToString() => Value as string ?? JsonWriter.Write(Value);

        private static CultureInfo Plain => CultureInfo.InvariantCulture;
    }
}
