#include "ui/controls/theme.h"

#include "base/result.h"

namespace cere::ui {
namespace {

QFont sansFont(int pixels, QFont::Weight weight) {
    QFont font{u"Inter"_s, -1, weight};
    font.setStyleHint(QFont::SansSerif, QFont::NoSubpixelAntialias);
    font.setHintingPreference(QFont::PreferNoHinting);
    font.setPixelSize(pixels);
    return font;
}

QFont monoFont(int pixels) {
    // Without ligatures, so that a command shows the characters that it really has.
    QFont font{{u"JetBrains Mono NL"_s, u"JetBrains Mono"_s}};
    font.setStyleHint(QFont::Monospace,
                      QFont::StyleStrategy(QFont::NoSubpixelAntialias | QFont::PreferNoShaping));
    font.setHintingPreference(QFont::PreferNoHinting);
    font.setPixelSize(pixels);
    return font;
}

} // namespace

constexpr std::array<ColorRole, 12> colorRoles{{
    {.name = "background"_L1, .color = &Colors::background},
    {.name = "surface"_L1, .color = &Colors::surface},
    {.name = "surfaceRaised"_L1, .color = &Colors::surfaceRaised},
    {.name = "outline"_L1, .color = &Colors::outline},
    {.name = "controlEdge"_L1, .color = &Colors::controlEdge},
    {.name = "text"_L1, .color = &Colors::text},
    {.name = "textMuted"_L1, .color = &Colors::textMuted},
    {.name = "accent"_L1, .color = &Colors::accent},
    {.name = "textOnAccent"_L1, .color = &Colors::textOnAccent},
    {.name = "success"_L1, .color = &Colors::success},
    {.name = "warning"_L1, .color = &Colors::warning},
    {.name = "danger"_L1, .color = &Colors::danger},
}};

Colors Colors::from(const QJsonObject& byRole) {
    Colors colors;
    for (const auto& [name, color] : colorRoles) {
        if (const auto given = QColor::fromString(byRole[name].toString()); given.isValid())
            colors.*color = given;
    }
    return colors;
}

Theme& Theme::instance() {
    static Theme theme;
    return theme;
}

Theme* Theme::create(QQmlEngine* /*engine*/, QJSEngine* /*scriptEngine*/) {
    QJSEngine::setObjectOwnership(&instance(), QJSEngine::CppOwnership);
    return &instance();
}

void Theme::setColors(const Colors& colors) {
    if (std::exchange(static_cast<Colors&>(*this), colors) != colors)
        emit colorsChanged();
}

void Theme::setScale(double scale) {
    if (std::exchange(m_scale, scale) == scale)
        return;
    const auto scaled = [scale](int pixels) { return qRound(pixels * scale); };
    spaceXs = scaled(4);
    spaceS = scaled(8);
    spaceM = scaled(12);
    spaceL = scaled(16);
    spaceXl = scaled(24);
    spaceXxl = scaled(32);
    radiusChip = scaled(4);
    radiusControl = scaled(8);
    radiusCard = scaled(12);
    radiusPanel = scaled(20);
    controlHeight = scaled(32);
    controlHeightLarge = scaled(40);
    iconSmall = scaled(16);
    iconLarge = scaled(20);
    readingWidth = scaled(760);
    captionFont = sansFont(scaled(12), QFont::Normal);
    captionStrongFont = sansFont(scaled(12), QFont::DemiBold);
    bodyFont = sansFont(scaled(14), QFont::Normal);
    strongFont = sansFont(scaled(14), QFont::DemiBold);
    messageFont = sansFont(scaled(15), QFont::Normal);
    headingFont = sansFont(scaled(18), QFont::DemiBold);
    titleFont = sansFont(scaled(24), QFont::DemiBold);
    codeFont = monoFont(scaled(13));
    emit scaleChanged();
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

} // namespace cere::ui
