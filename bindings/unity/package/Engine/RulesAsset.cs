using UnityEngine;

namespace Dryspell
{
    /// <summary>A rules file with the extension <c>.dryspell</c>, once imported.</summary>
    public sealed class RulesAsset : ScriptableObject
    {
        /// <summary>The text of the file.</summary>
        [HideInInspector] public string Text = "";

        /// <summary>Starts a game. Dispose of it when it is done.</summary>
        public Game Start(string seed = null, Options options = Options.None)
        {
            using (var rules = Rules.Parse(Text)) return new Game(rules, seed, options);
        }
    }
}
