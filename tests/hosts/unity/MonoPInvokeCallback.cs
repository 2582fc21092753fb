// Stands in for Unity's attribute.
#pragma warning disable 1591

namespace AOT
{
    public sealed class MonoPInvokeCallbackAttribute : System.Attribute
    {
        public readonly System.Type Delegate;

        public MonoPInvokeCallbackAttribute(System.Type type) { Delegate = type; }
    }
}
