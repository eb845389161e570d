using System.IO;
using UnrealBuildTool;

public class Dryspell : ModuleRules
{
    public Dryspell(ReadOnlyTargetRules Target) : base(Target)
    {
        PCHUsage = PCHUsageMode.UseExplicitOrSharedPCHs;
        PublicDependencyModuleNames.AddRange(new[] { "Core", "CoreUObject", "Engine" });

        string thirdParty = Path.Combine(ModuleDirectory, "..", "ThirdParty");
        bool windows = Target.Platform == UnrealTargetPlatform.Win64;
        PublicSystemIncludePaths.Add(Path.Combine(thirdParty, "include"));
        PublicAdditionalLibraries.Add(Path.Combine(thirdParty, Target.Platform.ToString(), windows ? "dryspell_c.lib" : "libdryspell_c.a"));
        if (windows)
        {
            // Rust's standard library needs these.
            PublicSystemLibraries.AddRange(new[] { "bcrypt.lib", "ntdll.lib", "userenv.lib", "ws2_32.lib" });
        }
    }
}
