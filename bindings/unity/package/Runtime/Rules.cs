using System;

namespace Dryspell
{
    /// <summary>The rules, a name, a value or a save was refused. The call changed nothing.</summary>
    public sealed class DryspellException : Exception
    {
        internal DryspellException(string message) : base(message) { }
    }

    /// <summary>The mechanics of a rules file. Games go on after their rules are disposed of.</summary>
    public sealed class Rules : IDisposable
    {
        internal readonly RulesHandle Handle;

        Rules(RulesHandle handle) { Handle = handle; }

        /// <summary>The version of the native library.</summary>
        public static string Version => Utf8.Read(Native.dryspell_version());

        /// <summary>Reads the text of a rules file.</summary>
        public static Rules Parse(string text)
        {
            RulesHandle handle;
            Native.Check(Native.dryspell_rules_parse(Utf8.Of(text), out handle));
            return new Rules(handle);
        }

        /// <summary>Rules with one mechanic. The keys are more lines of a rules file.</summary>
        public static Rules Make(string name, string kind, string chance, string keys = null)
        {
            RulesHandle handle;
            Native.Check(Native.dryspell_rules_make(Utf8.Of(name), Utf8.Of(kind), Utf8.Of(chance), Utf8.Of(keys), out handle));
            return new Rules(handle);
        }

        /// <summary>Frees them.</summary>
        public void Dispose() => Handle.Dispose();
    }
}
