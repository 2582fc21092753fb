// Runs the test program that the first argument names, so that one build serves them all.
using System;
using System.Reflection;

static class Host
{
    static void Main(string[] arguments)
    {
        MethodInfo main = Type.GetType(arguments[0], throwOnError: true)
            .GetMethod("Main", BindingFlags.Static | BindingFlags.NonPublic);
        main.Invoke(null, main.GetParameters().Length == 0 ? null : new object[] { arguments[1..] });
    }
}
