using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace Dryspell
{
    /// <summary>Text to and from C. An instance makes no garbage for text that it has met before.</summary>
    internal sealed class Utf8
    {
        const int MostKept = 10000;

        readonly Dictionary<int, string> known = new Dictionary<int, string>();
        byte[] bytes = new byte[64];
        char[] letters = new char[64];
        string held;

        internal static byte[] Of(string text) => text == null ? null : new Utf8().Encode(text);

        internal static string Read(IntPtr text) => new Utf8().Decode(text);

        /// <summary>The bytes, with a zero after them. They last until the next call.</summary>
        internal byte[] Encode(string text)
        {
            if (text == null) throw new ArgumentNullException(nameof(text));
            if (ReferenceEquals(text, held)) return bytes;
            if (text.IndexOf('\0') >= 0) throw new ArgumentException("The text holds a zero character.", nameof(text));
            Reserve(Encoding.UTF8.GetByteCount(text) + 1);
            bytes[Encoding.UTF8.GetBytes(text, 0, text.Length, bytes, 0)] = 0;
            held = text;
            return bytes;
        }

        internal string Decode(IntPtr text)
        {
            int length = 0, hash = 0;
            for (byte next; (next = Marshal.ReadByte(text, length)) != 0; length++) hash = unchecked(31 * hash + next);
            held = null;
            Reserve(length);
            Marshal.Copy(text, bytes, 0, length);
            if (letters.Length < length) letters = new char[bytes.Length];
            int count = Encoding.UTF8.GetChars(bytes, 0, length, letters, 0);
            string found;
            // Texts with one hash take the places after it.
            for (; known.TryGetValue(hash, out found); hash = unchecked(hash + 1))
            {
                if (IsInLetters(found, count)) return found;
            }
            if (known.Count == MostKept) known.Clear();
            return known[hash] = new string(letters, 0, count);
        }

        bool IsInLetters(string text, int count)
        {
            int at = 0;
            while (at < count && at < text.Length && text[at] == letters[at]) at++;
            return at == count && at == text.Length;
        }

        void Reserve(int length)
        {
            if (bytes.Length < length) bytes = new byte[2 * length];
        }
    }
}
