// Lists what is in each export that the command line names.
using System;
using System.IO;
using Hitspark;

static class Atlases
{
    static void List(Atlas atlas)
    {
        Console.WriteLine($"{atlas.Image(out Vec2 size)} {size.X}x{size.Y}");
        atlas.Counts(out int frames, out int animations);
        for (int i = 0; i < frames; ++i) Console.WriteLine(atlas.FrameName(i));
        for (int i = 0; i < animations; ++i)
        {
            string name = atlas.AnimationName(i);
            using (Flipbook book = atlas.Flipbook(name))
                if (book.Duration() > 0) Console.WriteLine($"{name} plays");
        }
    }

    static void Main(string[] paths)
    {
        foreach (string path in paths)
            using (Atlas atlas = Atlas.Parse(File.ReadAllBytes(path))) List(atlas);
    }
}
