#nullable enable
using System;
using System.Collections.Generic;
using System.ComponentModel;
using System.Diagnostics;
using System.Linq;
using System.Text;
using System.Threading;
using System.Threading.Tasks;

namespace Townsfolk
{
    /// <summary>
    /// <c>townsfolk serve</c> as the game's child. It saves and ends when it is disposed, and
    /// when the game ends in any other way.
    /// </summary>
    public sealed class TownServer : IDisposable
    {
        private const int LinesKept = 50;
        private readonly Process process;
        private readonly Queue<string> log = new Queue<string>();
        private readonly Task reading;

        private TownServer(Process process)
        {
            this.process = process;
            // A pipe that nobody reads fills up, and would then stop the server.
            reading = Task.Factory.StartNew(ReadLog, CancellationToken.None, TaskCreationOptions.LongRunning, TaskScheduler.Default);
            Ended = WaitForExitAsync();
        }

        /// <summary>For <see cref="GameClient"/>. In a browser, it shows the town.</summary>
        public string Address { get; private set; } = "";

        /// <summary>Its exit status, once it has ended. After anything but 0, <see cref="Log"/> says why.</summary>
        public Task<int> Ended { get; }

        /// <summary>Its latest notices and errors.</summary>
        public string Log
        {
            get { lock (log) return string.Join("\n", log); }
        }

        /// <summary>Ends once the town answers, or throws with the server's own words.</summary>
        /// <param name="python">A Python that has Townsfolk installed.</param>
        /// <param name="world">A world's file, in a folder that can be written.</param>
        /// <param name="options">Those of <c>serve</c>, such as <c>"--bundle", folder</c>.</param>
        public static async Task<TownServer> StartAsync(string python, string world, params string[] options)
        {
            var start = new ProcessStartInfo(python)
            {
                UseShellExecute = false,
                CreateNoWindow = true,
                RedirectStandardInput = true,
                RedirectStandardOutput = true,
                RedirectStandardError = true,
                StandardErrorEncoding = Encoding.UTF8,
            };
            foreach (var argument in new[] { "-P", "-m", "townsfolk", "serve", world, "--child" }.Concat(options))
                start.ArgumentList.Add(argument);
            TownServer server;
            try
            {
                server = new TownServer(Process.Start(start)!);
            }
            catch (Win32Exception error)
            {
                throw new TownsfolkException($"{python}: cannot start this ({error.Message}).");
            }
            if (await server.process.StandardOutput.ReadLineAsync().ConfigureAwait(false) is string line)
            {
                server.Address = Json.Parse(line)["address"].ToString();
                return server;
            }
            var status = await server.StopAsync().ConfigureAwait(false);
            throw new TownsfolkException($"The town did not start (exit status {status}). {server.Log}");
        }

        /// <summary>Await this before serving the same world again.</summary>
        public Task<int> StopAsync()
        {
            Dispose();
            return Ended;
        }

        public void Dispose() => process.StandardInput.Close();

        private void ReadLog()
        {
            while (process.StandardError.ReadLine() is string line)
                lock (log)
                {
                    log.Enqueue(line);
                    if (log.Count > LinesKept) log.Dequeue();
                }
        }

        private async Task<int> WaitForExitAsync()
        {
            await reading.ConfigureAwait(false);
            await Task.Run(() => process.WaitForExit()).ConfigureAwait(false);
            return process.ExitCode;
        }
    }
}
