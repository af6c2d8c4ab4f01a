#include "ui/controls/theme.h"

#include "base/result.h"

namespace cere::ui {

Theme& Theme::instance() {
    static Theme theme;
    return theme;
}

Theme* Theme::create(QQmlEngine* /*engine*/, QJSEngine* /*scriptEngine*/) {
    QJSEngine::setObjectOwnership(&instance(), QJSEngine::CppOwnership);
    return &instance();
}

QColor Theme::stateLayer(bool hovered, bool pressed) const {
    auto layer = text;
    layer.setAlphaF(pressed ? 0.12F : (hovered ? 0.08F : 0));
    return layer;
}

QColor Theme::wash(QColor colour) {
    colour.setAlphaF(0.14F);
    return colour;
}

QFont Theme::sans(int pixels, QFont::Weight weight) {
    QFont font{u"Inter"_s, -1, weight};
    font.setStyleHint(QFont::SansSerif, QFont::NoSubpixelAntialias);
    font.setHintingPreference(QFont::PreferNoHinting);
    font.setPixelSize(pixels);
    return font;
}

QFont Theme::mono(int pixels) {
    // Without ligatures, so that a command shows the characters that it really has.
    QFont font{{u"JetBrains Mono NL"_s, u"JetBrains Mono"_s}};
    font.setStyleHint(QFont::Monospace,
                      QFont::StyleStrategy(QFont::NoSubpixelAntialias | QFont::PreferNoShaping));
    font.setHintingPreference(QFont::PreferNoHinting);
    font.setPixelSize(pixels);
    return font;
}

} // namespace cere::ui
