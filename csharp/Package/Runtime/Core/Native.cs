#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Skulk
{
    /// <summary>The C library, as skulk.h declares it. Every type here is blittable, so nothing is marshalled.</summary>
    internal static unsafe class Native
    {
#if UNITY_IOS && !UNITY_EDITOR
        const string Library = "__Internal";
#else
        const string Library = "skulk_ffi";
#endif
        const CallingConvention C = CallingConvention.Cdecl;

        public const ulong Nobody = ulong.MaxValue;
        public const ValueKind Entities = (ValueKind)8;

        [StructLayout(LayoutKind.Explicit, Size = 24)]
        public struct Value
        {
            [FieldOffset(0)] public ValueKind Kind;
            [FieldOffset(4)] public int Length;
            [FieldOffset(8)] public ulong Bits;
            [FieldOffset(8)] public double Number;
            [FieldOffset(8)] public byte* Pointer;
            [FieldOffset(8)] public float X;
            [FieldOffset(12)] public float Y;
            [FieldOffset(16)] public float Z;
        }

#pragma warning disable CS0649 // The library writes these.
        public struct Write { public ulong Agent, Key; public Value Value; }
        public struct Table { public Value* Values; public nint Rows, Columns; }
        public struct Budget { public double Milliseconds; public ulong Steps; }
        public struct Report { public ulong SearchSteps; public int Ticks, Waiting; }
        public struct Call { public ulong Id, Agent, Key; public byte* Name; public Value* Args; public int ArgCount, Ticks; }
        public struct Game { public IntPtr User, Start, Tick, Abort, Resume, Answer; }
        public struct Problem { public byte* Message, Help; public int Line, Column; public byte IsError; }
        public struct Parameter { public byte* Name, ValueType; }
        public struct Step { public byte* Action, Text; public Value* Args; public nint ArgCount; }
        public struct Plan { public Step* Steps; public nint StepCount; public byte** Tasks; public nint TaskCount; public byte Paused; }
        public struct Event { public ulong Tick, Agent; public byte* Kind, Text, Reason; public Step* Steps; public nint StepCount; }

        public struct Declaration
        {
            public byte* Kind, Name, Text, ValueType, Brain;
            public Parameter* Parameters;
            public nint ParameterCount;
            public byte** Objects;
            public nint ObjectCount;
            public byte IsSense, IsShared;
        }
#pragma warning restore CS0649

        [UnmanagedFunctionPointer(C)] public delegate void Notice(IntPtr user, Call* call);
        [UnmanagedFunctionPointer(C)] public delegate uint Tick(IntPtr user, Call* call, Value* result);
        [UnmanagedFunctionPointer(C)] public delegate byte Answer(IntPtr user, Call* question, Value* answer);

        [DllImport(Library, CallingConvention = C)] public static extern byte* skulk_error();
        [DllImport(Library, CallingConvention = C)] public static extern int skulk_key(byte* name, ulong* key);
        [DllImport(Library, CallingConvention = C)] public static extern int skulk_compile(byte* source, nint size, ulong* domain);
        [DllImport(Library, CallingConvention = C)] public static extern int skulk_problems(Problem** problems, nint* count);
        [DllImport(Library, CallingConvention = C)] public static extern int skulk_declarations(ulong domain, Declaration** declarations, nint* count);
        [DllImport(Library, CallingConvention = C)] public static extern int skulk_domain_free(ulong domain);
        [DllImport(Library, CallingConvention = C)] public static extern int skulk_brains_new(ulong domain, Game* game, ulong* brains);
        [DllImport(Library, CallingConvention = C)] public static extern int skulk_brains_free(ulong brains);
        [DllImport(Library, CallingConvention = C)] public static extern int skulk_set_seed(ulong brains, ulong seed);
        [DllImport(Library, CallingConvention = C)] public static extern int skulk_set_search_limit(ulong brains, ulong steps);
        [DllImport(Library, CallingConvention = C)] public static extern int skulk_set_threads(ulong brains, uint threads);
        [DllImport(Library, CallingConvention = C)] public static extern int skulk_spawn(ulong brains, ulong agent, byte* kind);
        [DllImport(Library, CallingConvention = C)] public static extern int skulk_remove(ulong brains, ulong agent);
        [DllImport(Library, CallingConvention = C)] public static extern int skulk_contains(ulong brains, ulong agent, byte* contains);
        [DllImport(Library, CallingConvention = C)] public static extern int skulk_agents(ulong brains, ulong** agents, nint* count);
        [DllImport(Library, CallingConvention = C)] public static extern int skulk_update(ulong brains, double seconds, Budget* budget, Report* report);
        [DllImport(Library, CallingConvention = C)] public static extern int skulk_tick(ulong brains, Budget* budget, Report* report);
        [DllImport(Library, CallingConvention = C)] public static extern int skulk_reload(ulong brains, ulong domain);
        [DllImport(Library, CallingConvention = C)] public static extern int skulk_save(ulong brains, byte** save, nint* size);
        [DllImport(Library, CallingConvention = C)] public static extern int skulk_restore(ulong brains, byte* save, nint size);
        [DllImport(Library, CallingConvention = C)] public static extern int skulk_set(ulong brains, ulong agent, ulong key, Value value);
        [DllImport(Library, CallingConvention = C)] public static extern int skulk_feed(ulong brains, Write* writes, nint count);
        [DllImport(Library, CallingConvention = C)] public static extern int skulk_get(ulong brains, ulong agent, ulong key, Value* value);
        [DllImport(Library, CallingConvention = C)] public static extern int skulk_set_entry(ulong brains, ulong agent, ulong key, Value* args, nint count, Value value);
        [DllImport(Library, CallingConvention = C)] public static extern int skulk_get_entry(ulong brains, ulong agent, ulong key, Value* args, nint count, Value* value);
        [DllImport(Library, CallingConvention = C)] public static extern int skulk_entries(ulong brains, ulong agent, ulong key, Table* entries);
        [DllImport(Library, CallingConvention = C)] public static extern int skulk_relate(ulong brains, ulong agent, ulong key, Value* args, nint count, byte holds);
        [DllImport(Library, CallingConvention = C)] public static extern int skulk_set_tuples(ulong brains, ulong agent, ulong key, Table* tuples);
        [DllImport(Library, CallingConvention = C)] public static extern int skulk_tuples(ulong brains, ulong agent, ulong key, Table* tuples);
        [DllImport(Library, CallingConvention = C)] public static extern int skulk_forget(ulong brains, ulong* entities, nint count);
        [DllImport(Library, CallingConvention = C)] public static extern int skulk_holder(ulong brains, Value thing, ulong* agent);
        [DllImport(Library, CallingConvention = C)] public static extern int skulk_plan(ulong brains, ulong agent, Plan* plan);
        [DllImport(Library, CallingConvention = C)] public static extern int skulk_record_events(ulong brains, byte record);
        [DllImport(Library, CallingConvention = C)] public static extern int skulk_take_events(ulong brains, Event** events, nint* count);
        [DllImport(Library, CallingConvention = C)] public static extern int skulk_start_recording(ulong brains, double seconds, nint bytes);
        [DllImport(Library, CallingConvention = C)] public static extern int skulk_stop_recording(ulong brains);
        [DllImport(Library, CallingConvention = C)] public static extern int skulk_save_recording(ulong brains, byte** recording, nint* size);
        [DllImport(Library, CallingConvention = C)] public static extern int skulk_why(ulong brains, ulong agent, byte* task, byte** answer);

        /// <summary>Only to read: Mono 6 cannot index or pin a <c>ReadOnlySpan</c> from a .NET Standard assembly.</summary>
        public static Span<T> Readable<T>(ReadOnlySpan<T> span) => MemoryMarshal.CreateSpan(ref MemoryMarshal.GetReference(span), span.Length);

        public static void Check(int result)
        {
            if (result != 0) throw Failure(result);
        }

        public static SkulkException Failure(int result) => new SkulkException((ErrorKind)result, Texts.Read(skulk_error())!);
    }

    /// <summary>Marks a static method that C calls. Ahead-of-time compilers, such as IL2CPP, know it by this name.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type) { }
    }
}
