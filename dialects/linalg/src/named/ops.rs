//! The table of named ops. A row has the op's attributes, its body, and its loops in the notation
//! of `loops`.

use ir_core::ir::{AffineMap, AttributeValue, OpType, Speculate};
use ir_core::prelude::{Builder, IsolatedOp, Value};

use super::body::Body;
use super::declare::named_ops;
use super::loops::Loops;
use super::row::{MAPS, Row};
use super::{syntax, verify};
use crate::TypeFn::{self, CastSigned, CastUnsigned};
use crate::destination::{RANKED_TENSOR, SHAPED};
use crate::patterns::{copies, fill, shapes};
use crate::structured::{IndexingMaps, Iterators, Structured, nest_interfaces};
use crate::{BinaryFn, ElementwiseKind, Steps, UnaryFn};
use ir_interpreter::Meaning;
use ir_tensor::DestinationStyle;

named_ops! {
    /// Sets every element of the output to one value.
    Fill = "linalg.fill": Plain, Forward, "";
    /// Fills a matrix with pseudo-random numbers, given the least, the greatest and a seed.
    FillRng2D = "linalg.fill_rng_2d": Plain, Random, "mn:,,, m n";
    /// Copies the input, converted to the output's type of element.
    Copy = "linalg.copy": Copying, Convert, "";
    /// Applies the function that its `kind` names, to inputs that may be transposed or broadcast.
    Elementwise = "linalg.elementwise": AnyKind, OfKind, "";
    /// The exponential of each element.
    Exp = "linalg.exp": Plain, Unary(UnaryFn::Exp), "";
    /// The natural logarithm of each element.
    Log = "linalg.log": Plain, Unary(UnaryFn::Log), "";
    /// The absolute value of each element.
    Abs = "linalg.abs": Plain, Unary(UnaryFn::Abs), "";
    /// The ceiling of each element.
    Ceil = "linalg.ceil": Plain, Unary(UnaryFn::Ceil), "";
    /// The floor of each element.
    Floor = "linalg.floor": Plain, Unary(UnaryFn::Floor), "";
    /// The negation of each element.
    NegF = "linalg.negf": Plain, Unary(UnaryFn::NegF), "";
    /// The reciprocal of each element.
    Reciprocal = "linalg.reciprocal": Plain, Unary(UnaryFn::Reciprocal), "";
    /// The nearest whole number, away from zero at a tie, of each element.
    Round = "linalg.round": Plain, Unary(UnaryFn::Round), "";
    /// The square root of each element.
    Sqrt = "linalg.sqrt": Plain, Unary(UnaryFn::Sqrt), "";
    /// The reciprocal of the square root of each element.
    Rsqrt = "linalg.rsqrt": Plain, Unary(UnaryFn::Rsqrt), "";
    /// The square of each element.
    Square = "linalg.square": Plain, Unary(UnaryFn::Square), "";
    /// The hyperbolic tangent of each element.
    Tanh = "linalg.tanh": Plain, Unary(UnaryFn::Tanh), "";
    /// The error function of each element.
    Erf = "linalg.erf": Plain, Unary(UnaryFn::Erf), "";
    /// The elementwise sum.
    Add = "linalg.add": Plain, Binary(BinaryFn::Add), "";
    /// The elementwise difference.
    Sub = "linalg.sub": Plain, Binary(BinaryFn::Sub), "";
    /// The elementwise product.
    Mul = "linalg.mul": Plain, Binary(BinaryFn::Mul), "";
    /// The elementwise quotient.
    Div = "linalg.div": Plain, Binary(BinaryFn::Div), "";
    /// The elementwise unsigned quotient.
    DivUnsigned = "linalg.div_unsigned": Plain, Binary(BinaryFn::DivUnsigned), "";
    /// The elementwise maximum.
    Max = "linalg.max": Plain, Binary(BinaryFn::MaxSigned), "";
    /// The elementwise minimum.
    Min = "linalg.min": Plain, Binary(BinaryFn::MinSigned), "";
    /// The elementwise power.
    PowF = "linalg.powf": Plain, Binary(BinaryFn::PowF), "";
    /// Takes each element from the second input where the first is true, and else from the third.
    Select = "linalg.select": Plain, Select, "";

    /// Adds the products of two inputs to the output, over the loops that its maps give.
    Contract = "linalg.contract": AnyMaps, MultiplyAdd, "";
    /// Adds the product of two matrices to the output.
    Matmul = "linalg.matmul": Remappable, MultiplyAdd, "mnK: m K, K n, m n";
    /// A [`Matmul`] for each matrix of a batch.
    BatchMatmul = "linalg.batch_matmul": Remappable, MultiplyAdd, "bmnK: b m K, b K n, b m n";
    /// Adds all products of two batches of matrices to one output.
    BatchReduceMatmul = "linalg.batch_reduce_matmul": Remappable, MultiplyAdd, "BmnK: B m K, B K n, m n";
    /// A [`Matmul`] that first subtracts a zero point from each input.
    QuantizedMatmul = "linalg.quantized_matmul": Plain, Quantized, "mnK: m K, K n,,, m n";
    /// A [`BatchMatmul`] that first subtracts a zero point from each input.
    QuantizedBatchMatmul = "linalg.quantized_batch_matmul": Plain, Quantized, "bmnK: b m K, b K n,,, b m n";
    /// A [`Matmul`] of tiled matrices, of which the second is transposed.
    Mmt4D = "linalg.mmt4d": Plain, MultiplyAdd, "mnKijL: m K i L, n K j L, m n i j";
    /// An [`Mmt4D`] for each matrix of a batch.
    BatchMmt4D = "linalg.batch_mmt4d": Plain, MultiplyAdd, "bmnKijL: b m K i L, b n K j L, b m n i j";
    /// Adds the product of a matrix and a vector to the output.
    Matvec = "linalg.matvec": Plain, MultiplyAdd, "mK: m K, K, m";
    /// Adds the product of a vector and a matrix to the output.
    Vecmat = "linalg.vecmat": Plain, MultiplyAdd, "nK: K, K n, n";
    /// A [`Matvec`] for each matrix of a batch.
    BatchMatvec = "linalg.batch_matvec": Plain, MultiplyAdd, "bmK: b m K, b K, b m";
    /// A [`Vecmat`] for each matrix of a batch.
    BatchVecmat = "linalg.batch_vecmat": Plain, MultiplyAdd, "bnK: b K, b K n, b n";
    /// Adds the dot product of two vectors to the output.
    Dot = "linalg.dot": Plain, MultiplyAdd, "K: K, K,";

    /// A 1-D convolution with no batches or channels.
    Conv1D = "linalg.conv_1d": Plain, MultiplyAdd, "wX: wX, X, w";
    /// A 2-D convolution with no batches or channels.
    Conv2D = "linalg.conv_2d": Plain, MultiplyAdd, "hwYX: hY wX, Y X, h w";
    /// A 3-D convolution with no batches or channels.
    Conv3D = "linalg.conv_3d": Plain, MultiplyAdd, "dhwZYX: dZ hY wX, Z Y X, d h w";
    /// A convolution of an NWC image with filters in WCF order.
    Conv1DNwcWcf = "linalg.conv_1d_nwc_wcf": Window1, MultiplyAdd, "nwfXC: n wX C, X C f, n w f";
    /// A convolution of an NCW image with filters in FCW order.
    Conv1DNcwFcw = "linalg.conv_1d_ncw_fcw": Window1, MultiplyAdd, "nfwCX: n C wX, f C X, n f w";
    /// A convolution of an NHWC image with filters in HWCF order.
    Conv2DNhwcHwcf = "linalg.conv_2d_nhwc_hwcf": Window2, MultiplyAdd, "nhwfYXC: n hY wX C, Y X C f, n h w f";
    /// A convolution of an NHWC image with filters in FHWC order.
    Conv2DNhwcFhwc = "linalg.conv_2d_nhwc_fhwc": Window2, MultiplyAdd, "nhwfYXC: n hY wX C, f Y X C, n h w f";
    /// A quantized convolution of an NHWC image with filters in HWCF order.
    Conv2DNhwcHwcfQ = "linalg.conv_2d_nhwc_hwcf_q": Window2, Quantized, "nhwfYXC: n hY wX C, Y X C f,,, n h w f";
    /// A quantized convolution of an NHWC image with filters in FHWC order.
    Conv2DNhwcFhwcQ = "linalg.conv_2d_nhwc_fhwc_q": Window2, Quantized, "nhwfYXC: n hY wX C, f Y X C,,, n h w f";
    /// A quantized convolution of an NCHW image with filters in FCHW order.
    Conv2DNchwFchwQ = "linalg.conv_2d_nchw_fchw_q": Window2, Quantized, "nfhwCYX: n C hY wX, f C Y X,,, n f h w";
    /// A convolution of an NCHW image with filters in FCHW order.
    Conv2DNchwFchw = "linalg.conv_2d_nchw_fchw": Window2, MultiplyAdd, "nfhwCYX: n C hY wX, f C Y X, n f h w";
    /// A grouped convolution of an NGCHW image with filters in FGCHW order.
    Conv2DNgchwFgchw = "linalg.conv_2d_ngchw_fgchw": Window2, MultiplyAdd, "ngfhwCYX: n g C hY wX, f g C Y X, n g f h w";
    /// A grouped convolution of an NGCHW image with filters in GFCHW order.
    Conv2DNgchwGfchw = "linalg.conv_2d_ngchw_gfchw": Window2, MultiplyAdd, "ngfhwCYX: n g C hY wX, g f C Y X, n g f h w";
    /// A grouped convolution of an NHWGC image with filters in GFHWC order.
    Conv2DNhwgcGfhwc = "linalg.conv_2d_nhwgc_gfhwc": Window2, MultiplyAdd, "nhwgfYXC: n hY wX g C, g f Y X C, n h w g f";
    /// A quantized grouped convolution of an NHWGC image with filters in GFHWC order.
    Conv2DNhwgcGfhwcQ = "linalg.conv_2d_nhwgc_gfhwc_q": Window2, Quantized, "nhwgfYXC: n hY wX g C, g f Y X C,,, n h w g f";
    /// A quantized grouped convolution of an NGCHW image with filters in GFCHW order.
    Conv2DNgchwGfchwQ = "linalg.conv_2d_ngchw_gfchw_q": Window2, Quantized, "ngfhwCYX: n g C hY wX, g f C Y X,,, n g f h w";
    /// A convolution of an NDHWC image with filters in DHWCF order.
    Conv3DNdhwcDhwcf = "linalg.conv_3d_ndhwc_dhwcf": Window3, MultiplyAdd, "ndhwfZYXC: n dZ hY wX C, Z Y X C f, n d h w f";
    /// A quantized convolution of an NDHWC image with filters in DHWCF order.
    Conv3DNdhwcDhwcfQ = "linalg.conv_3d_ndhwc_dhwcf_q": Window3, Quantized, "ndhwfZYXC: n dZ hY wX C, Z Y X C f,,, n d h w f";
    /// A convolution of an NCDHW image with filters in FCDHW order.
    Conv3DNcdhwFcdhw = "linalg.conv_3d_ncdhw_fcdhw": Window3, MultiplyAdd, "nfdhwCZYX: n C dZ hY wX, f C Z Y X, n f d h w";
    /// A depthwise convolution of an NWC image with filters in WC order.
    DepthwiseConv1DNwcWc = "linalg.depthwise_conv_1d_nwc_wc": Window1, MultiplyAdd, "nwcX: n wX c, X c, n w c";
    /// A depthwise convolution of an NCW image with filters in CW order.
    DepthwiseConv1DNcwCw = "linalg.depthwise_conv_1d_ncw_cw": Window1, MultiplyAdd, "nwcX: n c wX, c X, n c w";
    /// A depthwise convolution of an NWC image with filters in WCM order.
    DepthwiseConv1DNwcWcm = "linalg.depthwise_conv_1d_nwc_wcm": Window1, MultiplyAdd, "nwcmX: n wX c, X c m, n w c m";
    /// A depthwise convolution of an NHWC image with filters in HWC order.
    DepthwiseConv2DNhwcHwc = "linalg.depthwise_conv_2d_nhwc_hwc": Window2, MultiplyAdd, "nhwcYX: n hY wX c, Y X c, n h w c";
    /// A depthwise convolution of an NCHW image with filters in CHW order.
    DepthwiseConv2DNchwChw = "linalg.depthwise_conv_2d_nchw_chw": Window2, MultiplyAdd, "nhwcYX: n c hY wX, c Y X, n c h w";
    /// A quantized depthwise convolution of an NHWC image with filters in HWC order.
    DepthwiseConv2DNhwcHwcQ = "linalg.depthwise_conv_2d_nhwc_hwc_q": Window2, Quantized, "nhwcYX: n hY wX c, Y X c,,, n h w c";
    /// A depthwise convolution of an NHWC image with filters in HWCM order.
    DepthwiseConv2DNhwcHwcm = "linalg.depthwise_conv_2d_nhwc_hwcm": Window2, MultiplyAdd, "nhwcmYX: n hY wX c, Y X c m, n h w c m";
    /// A quantized depthwise convolution of an NHWC image with filters in HWCM order.
    DepthwiseConv2DNhwcHwcmQ = "linalg.depthwise_conv_2d_nhwc_hwcm_q": Window2, Quantized, "nhwcmYX: n hY wX c, Y X c m,,, n h w c m";
    /// A depthwise convolution of an NDHWC image with filters in DHWC order.
    DepthwiseConv3DNdhwcDhwc = "linalg.depthwise_conv_3d_ndhwc_dhwc": Window3, MultiplyAdd, "ndhwZYXc: n dZ hY wX c, Z Y X c, n d h w c";
    /// A depthwise convolution of an NCDHW image with filters in CDHW order.
    DepthwiseConv3DNcdhwCdhw = "linalg.depthwise_conv_3d_ncdhw_cdhw": Window3, MultiplyAdd, "ndhwZYXc: n c dZ hY wX, c Z Y X, n c d h w";
    /// A depthwise convolution of an NDHWC image with filters in DHWCM order.
    DepthwiseConv3DNdhwcDhwcm = "linalg.depthwise_conv_3d_ndhwc_dhwcm": Window3, MultiplyAdd, "ndhwmZYXc: n dZ hY wX c, Z Y X c m, n d h w c m";
    /// The sum of each window of an NHWC image.
    PoolingNhwcSum = "linalg.pooling_nhwc_sum": Window2, Pool(BinaryFn::Add, CastSigned), "nhwcYX: n hY wX c, Y X, n h w c";
    /// The sum of each window of an NCHW image.
    PoolingNchwSum = "linalg.pooling_nchw_sum": Window2, Pool(BinaryFn::Add, CastSigned), "nchwYX: n c hY wX, Y X, n c h w";
    /// The maximum of each window of an NHWC image.
    PoolingNhwcMax = "linalg.pooling_nhwc_max": Window2, Pool(BinaryFn::MaxSigned, CastSigned), "nhwcYX: n hY wX c, Y X, n h w c";
    /// The unsigned maximum of each window of an NHWC image.
    PoolingNhwcMaxUnsigned = "linalg.pooling_nhwc_max_unsigned": Window2, Pool(BinaryFn::MaxUnsigned, CastUnsigned), "nhwcYX: n hY wX c, Y X, n h w c";
    /// The maximum of each window of an NCHW image.
    PoolingNchwMax = "linalg.pooling_nchw_max": Window2, Pool(BinaryFn::MaxSigned, CastSigned), "nchwYX: n c hY wX, Y X, n c h w";
    /// The minimum of each window of an NHWC image.
    PoolingNhwcMin = "linalg.pooling_nhwc_min": Window2, Pool(BinaryFn::MinSigned, CastSigned), "nhwcYX: n hY wX c, Y X, n h w c";
    /// The unsigned minimum of each window of an NHWC image.
    PoolingNhwcMinUnsigned = "linalg.pooling_nhwc_min_unsigned": Window2, Pool(BinaryFn::MinUnsigned, CastUnsigned), "nhwcYX: n hY wX c, Y X, n h w c";
    /// The sum of each window of an NWC image.
    PoolingNwcSum = "linalg.pooling_nwc_sum": Window1, Pool(BinaryFn::Add, CastSigned), "nwcX: n wX c, X, n w c";
    /// The sum of each window of an NCW image.
    PoolingNcwSum = "linalg.pooling_ncw_sum": Window1, Pool(BinaryFn::Add, CastSigned), "ncwX: n c wX, X, n c w";
    /// The maximum of each window of an NWC image.
    PoolingNwcMax = "linalg.pooling_nwc_max": Window1, Pool(BinaryFn::MaxSigned, CastSigned), "nwcX: n wX c, X, n w c";
    /// The unsigned maximum of each window of an NWC image.
    PoolingNwcMaxUnsigned = "linalg.pooling_nwc_max_unsigned": Window1, Pool(BinaryFn::MaxUnsigned, CastUnsigned), "nwcX: n wX c, X, n w c";
    /// The maximum of each window of an NCW image.
    PoolingNcwMax = "linalg.pooling_ncw_max": Window1, Pool(BinaryFn::MaxSigned, CastSigned), "ncwX: n c wX, X, n c w";
    /// The minimum of each window of an NWC image.
    PoolingNwcMin = "linalg.pooling_nwc_min": Window1, Pool(BinaryFn::MinSigned, CastSigned), "nwcX: n wX c, X, n w c";
    /// The unsigned minimum of each window of an NWC image.
    PoolingNwcMinUnsigned = "linalg.pooling_nwc_min_unsigned": Window1, Pool(BinaryFn::MinUnsigned, CastUnsigned), "nwcX: n wX c, X, n w c";
    /// The sum of each window of an NDHWC image.
    PoolingNdhwcSum = "linalg.pooling_ndhwc_sum": Window3, Pool(BinaryFn::Add, CastSigned), "ndhwcZYX: n dZ hY wX c, Z Y X, n d h w c";
    /// The maximum of each window of an NDHWC image.
    PoolingNdhwcMax = "linalg.pooling_ndhwc_max": Window3, Pool(BinaryFn::MaxSigned, CastSigned), "ndhwcZYX: n dZ hY wX c, Z Y X, n d h w c";
    /// The minimum of each window of an NDHWC image.
    PoolingNdhwcMin = "linalg.pooling_ndhwc_min": Window3, Pool(BinaryFn::MinSigned, CastSigned), "ndhwcZYX: n dZ hY wX c, Z Y X, n d h w c";
}

impl Contract {
    /// Makes the op, given a map for each input and one for the output.
    ///
    /// # Panics
    ///
    /// Unless there are two inputs whose elements can be converted, multiplied and added.
    #[track_caller]
    pub fn build(
        b: &mut Builder,
        inputs: &[Value],
        output: Value,
        maps: &[&'static AffineMap],
    ) -> Self {
        let maps = Some((MAPS, maps.to_vec().to_attribute()));
        Self::from_op_unchecked(Self::row().build(b, inputs, output, maps))
    }
}

impl Elementwise {
    /// Makes the op, with inputs of the output's shape.
    ///
    /// # Panics
    ///
    /// If the function does not take these inputs.
    #[track_caller]
    pub fn build(b: &mut Builder, inputs: &[Value], output: Value, kind: ElementwiseKind) -> Self {
        let kind = Some(("kind", kind.to_attribute()));
        Self::from_op_unchecked(Self::row().build(b, inputs, output, kind))
    }
}
