//! The bitmaps in a drawing. The renderer only samples them, which loses whatever lies between the
//! samples, so one that is drawn smaller than it is has to be shrunk first.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use resvg::usvg::roxmltree::Document;
use resvg::usvg::{self, ImageKind, ImageRendering, Node, Transform};

use super::super::bitmap;
use super::visit;
use crate::assets::{Shrinker, quick_png};

/// Sampling loses nothing that shows at this scale and above.
const LEAST_SAMPLED_SCALE: f32 = 0.9;

/// How much a bitmap is scaled on the canvas, across and down.
type Scale = (f32, f32);

/// Hands each bitmap to the parser, which asks for them in the same order every time.
#[derive(Default)]
pub struct Bitmaps {
    /// For each in turn; one that has none keeps its size.
    scales: Vec<Option<Scale>>,
    /// The PNGs that were handed over, by which they are known in the parser's tree.
    supplied: Mutex<Vec<Arc<Vec<u8>>>>,
}

impl Bitmaps {
    /// The file is read here and handed on as a PNG, because the renderer would leave out one that
    /// is damaged or mislabelled without a word.
    pub fn supply(&self, file: &[u8]) -> Result<ImageKind, String> {
        let image = bitmap(file)?.frames.swap_remove(0);
        let (width, height) = image.dimensions();
        let mut supplied = self.supplied();
        let shrunk = self.scales.get(supplied.len()).copied().flatten().map(|(x, y)| {
            let side =
                |side: u32, scale: f32| ((side as f32 * scale).round() as u32).clamp(1, side);
            Shrinker::new(&image).to(side(width, x), side(height, y))
        });
        let png = Arc::new(quick_png(shrunk.as_ref().unwrap_or(&image)));
        supplied.push(png.clone());
        Ok(match shrunk {
            Some(_) => ImageKind::SVG(stretched(ImageKind::PNG(png), width, height)),
            None => ImageKind::PNG(png),
        })
    }

    /// Those for parsing `tree` again, if drawing it with `transform` would shrink any of these.
    pub fn shrunk_for(&self, tree: &usvg::Tree, transform: Transform) -> Option<Self> {
        let supplied = self.supplied();
        let mut scales = vec![None; supplied.len()];
        visit(tree.root(), transform, &mut |node, transform| {
            if let Node::Image(image) = node
                && let ImageKind::PNG(png) = image.kind()
                && is_smooth(image.rendering_mode())
                && let Some(index) = supplied.iter().position(|it| Arc::ptr_eq(it, png))
            {
                let (x, y) = (transform.sx.hypot(transform.ky), transform.kx.hypot(transform.sy));
                let (most_x, most_y) = scales[index].unwrap_or((x, y));
                scales[index] = Some((x.max(most_x), y.max(most_y)));
            }
        });
        let scales =
            scales.into_iter().map(|it| it.filter(|(x, y)| x.min(*y) < LEAST_SAMPLED_SCALE));
        let scales = Vec::from_iter(scales);
        scales.iter().any(Option::is_some).then(|| Self { scales, ..Self::default() })
    }

    fn supplied(&self) -> MutexGuard<'_, Vec<Arc<Vec<u8>>>> {
        self.supplied.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn is_smooth(mode: ImageRendering) -> bool {
    use ImageRendering::{CrispEdges, OptimizeSpeed, Pixelated};
    !matches!(mode, OptimizeSpeed | CrispEdges | Pixelated)
}

/// A drawing of this size that `image` fills. Whatever is laid out by the size of a bitmap thus
/// stays as it was when the bitmap is shrunk.
fn stretched(image: ImageKind, width: u32, height: u32) -> usvg::Tree {
    let size = format!(r#"width="{width}" height="{height}""#);
    let text = format!(r#"<svg {size}><image {size} preserveAspectRatio="none" href="it"/></svg>"#);
    let mut resolvers = usvg::Resolvers::default();
    resolvers.image_href.resolve_string = Box::new(move |_, _, _| Some(image.clone()));
    let document = Document::parse(&text).expect("we wrote this XML");
    usvg::Tree::from_xmltree(&document, &usvg::Options::default(), &resolvers)
        .expect("we wrote this SVG")
}
