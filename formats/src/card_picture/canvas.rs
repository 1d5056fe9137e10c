//! Draws boxes and lines of text into a PNG file.

use ab_glyph::{Font, FontRef, PxScale, ScaleFont, point};
use tiny_skia::{Color, FillRule, Mask, Paint, PathBuilder, Pixmap, Rect, Transform};

/// A colour, as `0xRRGGBB`.
pub(super) type Rgb = u32;

/// A rectangle, in pixels from the top left.
#[derive(Clone, Copy)]
pub(super) struct Area {
    pub left: f32,
    pub top: f32,
    pub width: f32,
    pub height: f32,
}

#[derive(Clone, Copy)]
pub(super) enum Align {
    Left,
    Centre,
    Right,
}

pub(super) struct Canvas {
    pixels: Pixmap,
    font: FontRef<'static>,
}

impl Canvas {
    pub fn new(width: u32, height: u32) -> Option<Self> {
        Some(Self {
            pixels: Pixmap::new(width, height)?,
            font: FontRef::try_from_slice(ttf_noto_sans::BOLD).ok()?,
        })
    }

    /// Fills a box with rounded corners.
    pub fn fill(&mut self, area: Area, radius: f32, color: Rgb) {
        let Area {
            left,
            top,
            width,
            height,
        } = area;
        let right = left + width;
        let bottom = top + height;
        let mut path = PathBuilder::new();
        path.move_to(left + radius, top);
        path.line_to(right - radius, top);
        path.quad_to(right, top, right, top + radius);
        path.line_to(right, bottom - radius);
        path.quad_to(right, bottom, right - radius, bottom);
        path.line_to(left + radius, bottom);
        path.quad_to(left, bottom, left, bottom - radius);
        path.line_to(left, top + radius);
        path.quad_to(left, top, left + radius, top);
        if let Some(path) = path.finish() {
            let transform = Transform::identity();
            self.pixels
                .fill_path(&path, &paint(color), FillRule::Winding, transform, None);
        }
    }

    /// Writes one line as tall as its area, or smaller if it would be too wide.
    pub fn write(&mut self, text: &str, area: Area, align: Align, color: Rgb) {
        let text = self.spell(text);
        let full_width = self.width_of(&text, area.height);
        let size = area.height * (area.width / full_width).min(1.0);
        let spare = area.width - self.width_of(&text, size);
        let mut x = match align {
            Align::Left => area.left,
            Align::Centre => area.left + spare / 2.0,
            Align::Right => area.left + spare,
        };
        let font = self.font.as_scaled(PxScale::from(size));
        let baseline = area.top + (area.height - size) / 2.0 + font.ascent();

        let width = self.pixels.width();
        let Some(mut ink) = Mask::new(width, self.pixels.height()) else {
            return;
        };
        for letter in text.chars() {
            let id = font.glyph_id(letter);
            if let Some(outline) =
                font.outline_glyph(id.with_scale_and_position(size, point(x, baseline)))
            {
                let corner = outline.px_bounds().min;
                outline.draw(|across, down, coverage| {
                    let index = (corner.y as u32 + down) * width + corner.x as u32 + across;
                    if let Some(pixel) = ink.data_mut().get_mut(index as usize) {
                        *pixel = pixel.saturating_add((coverage * 255.0) as u8);
                    }
                });
            }
            x += font.h_advance(id);
        }
        if let Some(bounds) = Rect::from_xywh(area.left, area.top, area.width, area.height) {
            self.pixels
                .fill_rect(bounds, &paint(color), Transform::identity(), Some(&ink));
        }
    }

    /// Spells in Latin letters whatever the font lacks.
    fn spell(&self, text: &str) -> String {
        let spell_letter = |letter: char| match self.font.glyph_id(letter).0 {
            0 => deunicode::deunicode_char(letter).unwrap_or("?").to_owned(),
            _ => letter.to_string(),
        };
        text.chars().map(spell_letter).collect()
    }

    fn width_of(&self, text: &str, size: f32) -> f32 {
        let font = self.font.as_scaled(PxScale::from(size));
        text.chars()
            .map(|letter| font.h_advance(font.glyph_id(letter)))
            .sum()
    }

    pub fn into_png(self) -> Option<Vec<u8>> {
        self.pixels.encode_png().ok()
    }
}

fn paint(color: Rgb) -> Paint<'static> {
    let [_, red, green, blue] = color.to_be_bytes();
    let mut paint = Paint::default();
    paint.set_color(Color::from_rgba8(red, green, blue, u8::MAX));
    paint
}
