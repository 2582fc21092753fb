// Prints where the binding imports from, and which marked method native code calls to reach a hook.
using System;
using System.Diagnostics;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using Hitspark;

static class Rules
{
    static void Main()
    {
        var imports = typeof(Native).GetMethods(BindingFlags.Static | BindingFlags.Public)
            .Select(method => method.GetCustomAttribute<DllImportAttribute>().Value);
        Console.WriteLine($"imports from {imports.Distinct().Single()}");

        MethodBase entry = null;
        using (Jobs jobs = Jobs.CreateHook((context, task, batch, count) =>
        {
            entry = new StackFrame(1).GetMethod();
            for (uint i = 0; i < count; ++i) task(batch, i);
        }))
        {
            Library.ScatterCone(new Vec3(1, 0, 0), 1, 3, new Vec3[1 << 18], jobs);
        }
        var mark = entry.GetCustomAttribute<AOT.MonoPInvokeCallbackAttribute>();
        Console.WriteLine($"{(entry.IsStatic ? "static" : "instance")} entry for {mark.Delegate.Name}");
    }
}
