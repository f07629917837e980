// The fonts are built into the program. The assembler includes them, as a compiler would be slow over so many bytes.
#include "widgets.hpp"

#define CROFT_INCLUDE_FONT(name, path)                                                                                 \
    asm(".pushsection .rodata\n" #name "_begin:\n.incbin \"" path "\"\n" #name "_end:\n.popsection");                  \
    extern "C" [[gnu::visibility("hidden")]] const char name##_begin[], name##_end[]

CROFT_INCLUDE_FONT(croft_main_font, CROFT_FONT);
CROFT_INCLUDE_FONT(croft_accents_font, CROFT_ACCENTS_FONT);
CROFT_INCLUDE_FONT(croft_cjk_font, CROFT_CJK_FONT);

namespace croft {

/// A letter comes from the first font that has it.
void load_fonts() {
    const auto add = [](const char* begin, const char* end, float pixels, float darkening) {
        ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
        ImFontConfig config;
        config.FontDataOwnedByAtlas = false;
        config.MergeMode = !atlas.Fonts.empty();
        config.RasterizerMultiply = darkening;
        atlas.AddFontFromMemoryTTF(const_cast<char*>(begin), static_cast<int>(end - begin), pixels, &config);
    };
    add(croft_main_font_begin, croft_main_font_end, font_pixels, 1);
    add(croft_accents_font_begin, croft_accents_font_end, font_pixels, 1.3F);
    // This font has tall lines, and its first weight is its thinnest.
    add(croft_cjk_font_begin, croft_cjk_font_end, 1.35F * font_pixels, 3);
}

} // namespace croft
