#nullable enable
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Net;
using System.Net.Http;
using System.Net.Http.Headers;
using System.Text;
using System.Threading;
using System.Threading.Tasks;

namespace Townsfolk
{
    /// <summary>
    /// What the game and a player can both do. Callbacks run in the caller's synchronization
    /// context, which in Unity and Godot is the main thread. So await its tasks, and never block on one.
    /// </summary>
    public abstract class TownClient : IDisposable
    {
        private protected const int PollSeconds = 20;
        private const int Tries = 6;
        private readonly HttpClient http;
        private readonly CancellationTokenSource disposal = new CancellationTokenSource();

        private protected TownClient(string address, string? token)
        {
            Uri.TryCreate(address.Trim(), UriKind.Absolute, out var uri);
            var inAddress = uri?.Query.Split('?', '&').FirstOrDefault(part => part.StartsWith("token="));
            Token = token ?? inAddress?.Substring("token=".Length) ?? "";
            if (uri is null || !uri.Scheme.StartsWith("http") || Token == "")
                throw new ArgumentException("Give the whole address that `townsfolk serve` printed, or a token too.");
            Origin = uri.GetLeftPart(UriPartial.Path).TrimEnd('/');
            http = new HttpClient(new HttpClientHandler { UseProxy = !uri.IsLoopback })
            {
                Timeout = TimeSpan.FromSeconds(2 * PollSeconds),
            };
            http.DefaultRequestHeaders.Authorization = new AuthenticationHeaderValue("Bearer", Token);
#pragma warning disable SYSLIB0014 // Mono allows two connections, and waiting polls can take both.
            ServicePointManager.FindServicePoint(uri).ConnectionLimit = 16;
#pragma warning restore SYSLIB0014
        }

        /// <summary>The server's address, with no token in it.</summary>
        public string Origin { get; }

        public string Token { get; }

        /// <summary>The time, public places, goods and offices.</summary>
        public Task<Json> TownAsync() => GetAsync("town");

        /// <summary>All the events that there are after a cursor, with no waiting.</summary>
        public async Task<IReadOnlyList<TownEvent>> EventsAsync(long after = 0)
        {
            var all = new List<TownEvent>();
            while ((await PollAsync(after, 0, default))["events"].Items is { Count: > 0 } some)
            {
                all.AddRange(some.Select(one => new TownEvent(one)));
                after = all[all.Count - 1].Cursor;
            }
            return all;
        }

        /// <summary>
        /// Hands on each event after a cursor, once and in order, and a player's <c>words</c> too.
        /// It ends when it is cancelled or the client is disposed, and throws if the server has gone.
        /// </summary>
        public async Task ListenAsync(Action<TownEvent> onEvent, long after, CancellationToken cancel = default)
        {
            try
            {
                await FollowAsync(after, heard => { onEvent(heard); return true; }, cancel);
            }
            catch (OperationCanceledException) when (cancel.IsCancellationRequested || disposal.IsCancellationRequested)
            {
            }
        }

        /// <summary>It does not leave town.</summary>
        public void Dispose()
        {
            disposal.Cancel();
            http.Dispose();
        }

        private protected async Task FollowAsync(long after, Func<TownEvent, bool> goOn, CancellationToken cancel)
        {
            var told = new List<string>();
            for (var wait = 0; ; wait = PollSeconds)
            {
                var news = await PollAsync(after, wait, cancel);
                var fresh = news["words"].Items.Where(words => !told.Contains(words.ToString()));
                if (!news["events"].Items.Concat(fresh).All(one => goOn(new TownEvent(one)))) return;
                told = news["words"].Items.Select(words => words.ToString()).ToList();
                after = (long)news["cursor"];
            }
        }

        private protected Task<Json> PollAsync(long after, int wait, CancellationToken cancel) =>
            GetAsync($"events?after={after}&wait={wait}", cancel);

        private protected Task<Json> GetAsync(string route, CancellationToken cancel = default) =>
            SendAsync(HttpMethod.Get, route, null, cancel);

        /// <summary>A field whose value is null is left out.</summary>
        private protected async Task<Outcome> PostAsync(string route, params (string Name, object? Value)[] fields)
        {
            var body = JsonWriter.Write(fields.Where(field => field.Value != null).ToList());
            return new Outcome(await SendAsync(HttpMethod.Post, route, body, default));
        }

        /// <summary>Every try bears the same key, so a write whose answer was lost is made once.</summary>
        private protected async Task<Json> SendAsync(HttpMethod method, string route, string? body, CancellationToken cancel)
        {
            using var either = CancellationTokenSource.CreateLinkedTokenSource(cancel, disposal.Token);
            var (key, trouble, status) = (Guid.NewGuid().ToString("N"), "", 0);
            for (var tries = 0; tries < Tries; tries++)
            {
                await Task.Delay(100 * ((1 << tries) - 1), either.Token).ConfigureAwait(false);
                using var request = new HttpRequestMessage(method, $"{Origin}/v1/{route}");
                if (method != HttpMethod.Get) request.Headers.Add("Idempotency-Key", key);
                if (body != null) request.Content = new StringContent(body, Encoding.UTF8, "application/json");
                try
                {
                    using var response = await http.SendAsync(request, either.Token).ConfigureAwait(false);
                    var answer = Json.Parse(await response.Content.ReadAsStringAsync().ConfigureAwait(false));
                    if (response.IsSuccessStatusCode) return answer;
                    (trouble, status) = (answer["error"].ToString(), (int)response.StatusCode);
                    if (status != 429 && status != 503) throw new TownsfolkException(trouble, status);
                }
                catch (Exception error) when (MayPass(error))
                {
                    either.Token.ThrowIfCancellationRequested();
                    (trouble, status) = (error.Message, 0);
                }
            }
            throw new TownsfolkException($"{Origin} does not answer as a served town ({trouble}).", status);
        }

        private static bool MayPass(Exception error) => error is HttpRequestException or WebException
            or IOException or FormatException or OperationCanceledException or ObjectDisposedException;
    }
}
