using System.IO;
using UnityEditor.AssetImporters;
using UnityEngine;

namespace Dryspell
{
    /// <summary>Imports a rules file, and shows its first mistake in the console.</summary>
    [ScriptedImporter(1, "dryspell")]
    internal sealed class RulesImporter : ScriptedImporter
    {
        public override void OnImportAsset(AssetImportContext context)
        {
            var asset = ScriptableObject.CreateInstance<RulesAsset>();
            asset.Text = File.ReadAllText(context.assetPath);
            try
            {
                Rules.Parse(asset.Text).Dispose();
            }
            catch (DryspellException mistake)
            {
                context.LogImportError(context.assetPath + ": " + mistake.Message);
            }
            context.AddObjectToAsset("rules", asset);
            context.SetMainObject(asset);
        }
    }
}
