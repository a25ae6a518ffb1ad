#nullable enable
using System;
using System.Linq;

namespace Skulk
{
    /// <summary>
    /// The brains of all the agents that think with one <see cref="Skulk.Domain"/>, each with its own facts. An agent goes by
    /// an id of your choosing. A wrong name, type or id throws a <see cref="SkulkException"/> and changes nothing. Any thread
    /// may use them, but only one at a time.
    /// </summary>
    public sealed unsafe partial class Brains : IDisposable
    {
        /// <summary>The pace of every brain.</summary>
        public const int TicksPerSecond = 30;

        readonly Game game;
        readonly Host host;
        readonly ulong handle;

        /// <summary>With no agents.</summary>
        /// <param name="domain">The file that they think with.</param>
        /// <param name="game">It must supply all of the file's operators.</param>
        public Brains(Domain domain, Game game)
        {
            this.game = game;
            CheckOperators(domain);
            (Domain, host) = (domain, new Host(game));
            Native.Game callbacks = host.Callbacks;
            ulong made;
            int result = Native.skulk_brains_new(domain.Handle, &callbacks, &made);
            GC.KeepAlive(domain);
            if (result != 0) host.Free();
            Native.Check(result);
            handle = made;
        }

        /// <summary>For those that were not disposed of.</summary>
        ~Brains()
        {
            if (handle != 0 && Native.skulk_brains_free(handle) == 0) host.Free();
        }

        /// <summary>The domain that they think with now.</summary>
        public Domain Domain { get; private set; }

        /// <summary>Seeds the random choices of the agents that are spawned from now on. At first it is 1.</summary>
        public void SetSeed(ulong seed) => Check(Native.skulk_set_seed(handle, seed));

        /// <summary>The most search steps for one branch or goal. At first it is 1,000,000, which can outlast a frame.</summary>
        public void SetSearchLimit(ulong steps) => Check(Native.skulk_set_search_limit(handle, steps));

        /// <summary>How many threads may decide. At first, and with 0, there is one for each core. Your operators stay on your own thread.</summary>
        public void SetThreads(uint threads) => Check(Native.skulk_set_threads(handle, threads));

        /// <summary>Adds an agent with the brain of the file's line <c>agent KIND = …</c>. There may be 100,000.</summary>
        public void Spawn(ulong agent, string kind)
        {
            fixed (byte* name = Texts.WithNul(kind)) Check(Native.skulk_spawn(handle, agent, name));
        }

        /// <summary>Aborts what an agent is running, applies its <c>finally</c>s, releases its claims, and removes it.</summary>
        public void Remove(ulong agent) => Finish(Native.skulk_remove(Calling(), agent));

        /// <summary>Whether there is an agent with this id.</summary>
        public bool Contains(ulong agent)
        {
            byte contains;
            Check(Native.skulk_contains(handle, agent, &contains));
            return contains != 0;
        }

        /// <summary>The ids of all agents, in the order that their operators run.</summary>
        public ulong[] GetAgents()
        {
            ulong* agents;
            nint count;
            Check(Native.skulk_agents(handle, &agents, &count));
            return new ReadOnlySpan<ulong>(agents, (int)count).ToArray();
        }

        /// <summary>Call this once a frame, with the game time that has passed. It runs the ticks that are due, at most 8.</summary>
        public Report Update(double seconds, Budget budget = default)
        {
            Native.Report report;
            Finish(Native.skulk_update(Calling(), seconds, budget.IsLimited ? &budget.Raw : null, &report));
            return new Report(report);
        }

        /// <summary>Runs exactly one tick, for a game that keeps its own pace.</summary>
        public Report Tick(Budget budget = default)
        {
            Native.Report report;
            Finish(Native.skulk_tick(Calling(), budget.IsLimited ? &budget.Raw : null, &report));
            return new Report(report);
        }

        /// <summary>
        /// Goes on with an edited file. Facts that keep their name, type and initial value keep their present value. It is
        /// refused if the game lacks one of its operators, or if the <c>agent</c> line of a living agent is gone.
        /// </summary>
        public void Reload(Domain domain)
        {
            CheckOperators(domain);
            int result = Native.skulk_reload(Calling(), domain.Handle);
            if (result == 0 || result == (int)ErrorKind.Callback) Domain = domain;
            Finish(result);
        }

        /// <summary>All the brains as bytes, for a saved game, in the middle of their plans.</summary>
        public byte[] Save()
        {
            byte* save;
            nint size;
            Check(Native.skulk_save(handle, &save, &size));
            return new ReadOnlySpan<byte>(save, (int)size).ToArray();
        }

        /// <summary>
        /// Replaces all the agents with those of a save. What is running is aborted, and what was running is resumed. If the
        /// file has been edited since, a <see cref="Reload"/> follows. A damaged save is refused.
        /// </summary>
        public void Restore(ReadOnlySpan<byte> save)
        {
            fixed (byte* bytes = Native.Readable(save)) Finish(Native.skulk_restore(Calling(), bytes, save.Length));
        }

        /// <summary>Gives back the memory now. No operator is aborted.</summary>
        public void Dispose()
        {
            int result = Native.skulk_brains_free(handle);
            if (result == (int)ErrorKind.Handle) return;
            Native.Check(result);
            host.Free();
            GC.SuppressFinalize(this);
        }

        /// <summary>The handle, for a call that may call back. It must end in <see cref="Finish"/>.</summary>
        ulong Calling()
        {
            host.Depth++;
            return handle;
        }

        void Finish(int result)
        {
            GC.KeepAlive(this);
            host.Finish(result);
        }

        void Check(int result)
        {
            // Or the finalizer might free them in the middle of their last call.
            GC.KeepAlive(this);
            Native.Check(result);
        }

        void CheckOperators(Domain domain)
        {
            string? missing = domain.Operators.FirstOrDefault(name => game.Find(name).Tick is null);
            if (missing != null) throw new SkulkException(ErrorKind.Name, $"the file has the operator `{missing}`, which the game does not supply");
        }
    }
}
