#pragma once

#include <QColor>
#include <QFont>
#include <QJsonObject>
#include <QQmlEngine>

namespace cere::ui {

/// The colour roles that every avatar fills. These values serve one that brings none.
struct Colors {
    QColor background{0x11151f};
    QColor surface{0x181e2c};
    QColor surfaceRaised{0x232b3f};
    QColor outline{0x2e374e};
    QColor controlEdge{0x64729a};
    QColor text{0xe8ecf6};
    QColor textMuted{0x9da9c4};
    QColor accent{0x70b4ff};
    QColor textOnAccent{0x0a1730};
    QColor success{0x72d6a2};
    QColor warning{0xf5b95e};
    QColor danger{0xff9090};

    /// From `#rrggbb` texts by role. A role that is left out keeps its value.
    static Colors from(const QJsonObject& byRole);
    bool operator==(const Colors&) const = default;
};

struct ColorRole {
    QLatin1StringView name;
    QColor Colors::* color;
};
extern const std::array<ColorRole, 12> colorRoles;

/// Every size, colour, font and duration that the interface uses.
class Theme : public QObject, public Colors {
    Q_OBJECT
    QML_ELEMENT
    QML_SINGLETON
    Q_PROPERTY(QColor background MEMBER background NOTIFY colorsChanged)
    Q_PROPERTY(QColor surface MEMBER surface NOTIFY colorsChanged)
    Q_PROPERTY(QColor surfaceRaised MEMBER surfaceRaised NOTIFY colorsChanged)
    Q_PROPERTY(QColor outline MEMBER outline NOTIFY colorsChanged)
    Q_PROPERTY(QColor controlEdge MEMBER controlEdge NOTIFY colorsChanged)
    Q_PROPERTY(QColor text MEMBER text NOTIFY colorsChanged)
    Q_PROPERTY(QColor textMuted MEMBER textMuted NOTIFY colorsChanged)
    Q_PROPERTY(QColor accent MEMBER accent NOTIFY colorsChanged)
    Q_PROPERTY(QColor textOnAccent MEMBER textOnAccent NOTIFY colorsChanged)
    Q_PROPERTY(QColor success MEMBER success NOTIFY colorsChanged)
    Q_PROPERTY(QColor warning MEMBER warning NOTIFY colorsChanged)
    Q_PROPERTY(QColor danger MEMBER danger NOTIFY colorsChanged)
    Q_PROPERTY(double scale READ scale NOTIFY scaleChanged)
    Q_PROPERTY(int spaceXs MEMBER spaceXs NOTIFY scaleChanged)
    Q_PROPERTY(int spaceS MEMBER spaceS NOTIFY scaleChanged)
    Q_PROPERTY(int spaceM MEMBER spaceM NOTIFY scaleChanged)
    Q_PROPERTY(int spaceL MEMBER spaceL NOTIFY scaleChanged)
    Q_PROPERTY(int spaceXl MEMBER spaceXl NOTIFY scaleChanged)
    Q_PROPERTY(int spaceXxl MEMBER spaceXxl NOTIFY scaleChanged)
    Q_PROPERTY(int radiusChip MEMBER radiusChip NOTIFY scaleChanged)
    Q_PROPERTY(int radiusControl MEMBER radiusControl NOTIFY scaleChanged)
    Q_PROPERTY(int radiusCard MEMBER radiusCard NOTIFY scaleChanged)
    Q_PROPERTY(int radiusPanel MEMBER radiusPanel NOTIFY scaleChanged)
    Q_PROPERTY(int controlHeight MEMBER controlHeight NOTIFY scaleChanged)
    Q_PROPERTY(int controlHeightLarge MEMBER controlHeightLarge NOTIFY scaleChanged)
    Q_PROPERTY(int iconSmall MEMBER iconSmall NOTIFY scaleChanged)
    Q_PROPERTY(int iconLarge MEMBER iconLarge NOTIFY scaleChanged)
    Q_PROPERTY(int readingWidth MEMBER readingWidth NOTIFY scaleChanged)
    Q_PROPERTY(int feedbackTime MEMBER feedbackTime NOTIFY scaleChanged)
    Q_PROPERTY(QFont captionFont MEMBER captionFont NOTIFY scaleChanged)
    Q_PROPERTY(QFont captionStrongFont MEMBER captionStrongFont NOTIFY scaleChanged)
    Q_PROPERTY(QFont bodyFont MEMBER bodyFont NOTIFY scaleChanged)
    Q_PROPERTY(QFont strongFont MEMBER strongFont NOTIFY scaleChanged)
    Q_PROPERTY(QFont messageFont MEMBER messageFont NOTIFY scaleChanged)
    Q_PROPERTY(QFont headingFont MEMBER headingFont NOTIFY scaleChanged)
    Q_PROPERTY(QFont titleFont MEMBER titleFont NOTIFY scaleChanged)
    Q_PROPERTY(QFont codeFont MEMBER codeFont NOTIFY scaleChanged)
public:
    static Theme& instance();
    static Theme* create(QQmlEngine* engine, QJSEngine* scriptEngine);

    void setColors(const Colors& colors);
    double scale() const { return m_scale; }
    /// Multiplies every size and font, each rounded to whole pixels.
    void setScale(double scale);

    /// What to lay over a surface while it is hovered or pressed.
    Q_INVOKABLE QColor stateLayer(bool hovered, bool pressed) const;
    /// A faint coat of `colour`, for the ground of a chip or a card.
    Q_INVOKABLE static QColor wash(QColor colour);

    int spaceXs = 0;
    int spaceS = 0;
    int spaceM = 0;
    int spaceL = 0;
    int spaceXl = 0;
    int spaceXxl = 0;
    int radiusChip = 0;
    int radiusControl = 0;
    int radiusCard = 0;
    int radiusPanel = 0;
    int controlHeight = 0;
    int controlHeightLarge = 0;
    int iconSmall = 0;
    int iconLarge = 0;
    int readingWidth = 0;
    int feedbackTime = 120;

    QFont captionFont;
    QFont captionStrongFont;
    QFont bodyFont;
    QFont strongFont;
    QFont messageFont;
    QFont headingFont;
    QFont titleFont;
    QFont codeFont;

signals:
    void colorsChanged();
    void scaleChanged();

private:
    Theme() { setScale(1); }

    double m_scale = 0;
};

} // namespace cere::ui
