#nullable enable
using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;

namespace Townsfolk
{
    /// <summary>It uses no reflection, which an ahead-of-time build would strip.</summary>
    internal static class JsonWriter
    {
        public static string Write(object? value) => value switch
        {
            null => "null",
            Json json => Write(json.Value),
            bool truth => truth ? "true" : "false",
            string text => $"\"{string.Concat(text.Select(Escape))}\"",
            Enum name => Write(name.ToString()),
            IFormattable number when value.GetType().IsPrimitive || value is decimal =>
                number.ToString(null, CultureInfo.InvariantCulture),
            IEnumerable<(string, object?)> fields => Fields(fields),
            IDictionary map => Fields(map.Keys.Cast<object>().Select(key => ($"{key}", (object?)map[key]))),
            IEnumerable items => $"[{string.Join(",", items.Cast<object?>().Select(Write))}]",
            _ => throw new ArgumentException(
                $"A {value.GetType().Name} cannot be sent. Give text, numbers, lists and dictionaries."),
        };

        private static string Fields(IEnumerable<(string Name, object? Value)> fields) =>
            "{" + string.Join(",", fields.Select(field => $"{Write(field.Name)}:{Write(field.Value)}")) + "}";

        private static string Escape(char c) =>
            c < ' ' || c == '"' || c == '\\' ? $"\\u{(int)c:x4}" : c.ToString();
    }
}
