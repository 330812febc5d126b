#nullable enable
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Text;

namespace Townsfolk
{
    /// <summary>.NET Standard 2.1 has no JSON of its own.</summary>
    internal sealed class JsonReader
    {
        private const string Escapes = "\"\\/bfnrt", Escaped = "\"\\/\b\f\n\r\t";
        private const int Deepest = 64;
        private readonly string text;
        private int at;

        public JsonReader(string text) => this.text = text;

        public Json Whole()
        {
            var value = Value(0);
            SkipSpace();
            return at == text.Length ? value : throw Fault();
        }

        private Json Value(int depth)
        {
            if (depth > Deepest) throw Fault();
            if (Take("null")) return default;
            if (Take("true")) return new Json(true);
            if (Take("false")) return new Json(false);
            if (Take("\"")) return new Json(RestOfString());
            if (Take("["))
            {
                var items = new List<Json>();
                Each("]", () => items.Add(Value(depth + 1)));
                return new Json(items);
            }
            if (Take("{"))
            {
                var fields = new Dictionary<string, Json>();
                Each("}", () =>
                {
                    var name = Take("\"") ? RestOfString() : throw Fault();
                    fields[name] = Take(":") ? Value(depth + 1) : throw Fault();
                });
                return new Json(fields);
            }
            return Number();
        }

        private void Each(string end, Action read)
        {
            if (Take(end)) return;
            do read(); while (Take(","));
            if (!Take(end)) throw Fault();
        }

        private string RestOfString()
        {
            var read = new StringBuilder();
            for (var c = Next(); c != '"'; c = Next())
                read.Append(c == '\\' ? Unescape(Next()) : c);
            return read.ToString();
        }

        private char Unescape(char mark)
        {
            if (mark == 'u') return (char)Convert.ToUInt16($"{Next()}{Next()}{Next()}{Next()}", 16);
            return Escapes.IndexOf(mark) >= 0 ? Escaped[Escapes.IndexOf(mark)] : throw Fault();
        }

        private Json Number()
        {
            var start = at;
            while (at < text.Length && "+-.0123456789eE".IndexOf(text[at]) >= 0) at++;
            var (digits, plain) = (text.Substring(start, at - start), CultureInfo.InvariantCulture);
            if (long.TryParse(digits, NumberStyles.Integer, plain, out var whole)) return new Json(whole);
            return double.TryParse(digits, NumberStyles.Float, plain, out var real) ? new Json(real) : throw Fault();
        }

        private bool Take(string word)
        {
            SkipSpace();
            if (string.CompareOrdinal(text, at, word, 0, word.Length) != 0) return false;
            at += word.Length;
            return true;
        }

        private void SkipSpace()
        {
            while (at < text.Length && char.IsWhiteSpace(text[at])) at++;
        }

        private char Next() => at < text.Length ? text[at++] : throw Fault();

        private FormatException Fault() => new FormatException($"This is not JSON, at character {at}.");
    }
}
